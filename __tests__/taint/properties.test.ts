import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { review } from './support.ts';

/** How a step turns its input into its output, and whether that makes it safe for a shell. */
const STEPS = {
  trim: { javascript: (it) => `${it}.trim()`, python: (it) => `${it}.strip()`, safe: false },
  prefix: { javascript: (it) => `'./' + ${it}`, python: (it) => `'./' + ${it}`, safe: false },
  keptKey: {
    javascript: (it) => `({ a: ${it}, b: 'x' }).a`,
    python: (it) => `{'a': ${it}, 'b': 'x'}['a']`,
    safe: false,
  },
  otherKey: {
    javascript: (it) => `({ a: ${it}, b: 'x' }).b`,
    python: (it) => `{'a': ${it}, 'b': 'x'}['b']`,
    safe: true,
  },
  item: { javascript: (it) => `['x', ${it}][1]`, python: (it) => `['x', ${it}][1]`, safe: false },
  number: { javascript: (it) => `String(Number(${it}))`, python: (it) => `str(int(${it}))`, safe: true },
  deadBranch: { javascript: (it) => `(2 > 1 ? 'x' : ${it})`, python: (it) => `('x' if 2 > 1 else ${it})`, safe: true },
};

const LANGUAGES = {
  javascript: {
    extension: 'js',
    library: (alias) => `const { exec${alias ? `: ${alias}` : ''} } = require('child_process');`,
    run: (alias, it) => `${alias ?? 'exec'}('ls ' + ${it})`,
    define: (name, parameter, body) => `function ${name}(${parameter}) { return ${body}; }`,
    publish: (name) => `module.exports = { ${name} };`,
    use: (name) => `const { ${name} } = require('./${name}');`,
    assign: (name, value) => `const ${name} = ${value};`,
    source: 'req.query.a',
    handler: (lines) => `app.get('/', (req, res) => {\n${lines.join('\n')}\n});`,
  },
  python: {
    extension: 'py',
    library: (alias) => `from os import system${alias ? ` as ${alias}` : ''}`,
    run: (alias, it) => `${alias ?? 'system'}('ls ' + ${it})`,
    define: (name, parameter, body) => `def ${name}(${parameter}):\n    return ${body}`,
    publish: () => '',
    use: (name) => `from ${name} import ${name}`,
    assign: (name, value) => `${name} = ${value}`,
    source: "request.args['a']",
    handler: (lines) => `from flask import request\n@app.post('/')\ndef view():\n    ${lines.join('\n    ')}`,
  },
};

const place = fc.constantFrom('inline', 'extracted', 'moved');
const variable = fc.constantFrom('a', 'safe', 'cleaned', 'validName', 'cmd', 'req', 'id', 'err');
const programs = fc.record({
  language: fc.constantFrom(...Object.keys(LANGUAGES)),
  steps: fc.array(
    fc.record({ step: fc.constantFrom(...Object.keys(STEPS)), place, variable, unrelated: fc.boolean() }),
    { maxLength: 4 },
  ),
  sinkPlace: place,
  alias: fc.constantFrom(undefined, 'start', 'escape'),
});

function filesOf({ language, steps, sinkPlace, alias }) {
  const { extension, library, run, define, publish, use, assign, source, handler } = LANGUAGES[language];
  const [files, top, body] = [{}, [library(alias)], []];
  const placed = (where, name, parameter, write, input) => {
    if (where === 'inline') return write(input);
    const definition = define(name, parameter, write(parameter));
    if (where === 'moved') files[`${name}.${extension}`] = [library(alias), definition, publish(name)].join('\n');
    top.push(where === 'moved' ? use(name) : definition);
    return `${name}(${input})`;
  };
  let current = source;
  for (const [at, { step, place, variable, unrelated }] of steps.entries()) {
    if (unrelated) body.push(assign(`other${at}`, `count(${at})`));
    body.push(assign(variable + at, placed(place, `step${at}`, variable, STEPS[step][language], current)));
    current = variable + at;
  }
  body.push(placed(sinkPlace, 'finish', 'folder', (it) => run(alias, it), current));
  return { ...files, [`main.${extension}`]: `${top.join('\n')}\n${handler(body)}\n` };
}

test('names, aliases, unrelated statements and where a function stands change no finding', async () => {
  await fc.assert(
    fc.asyncProperty(programs, async (program) => {
      const { findings } = await review({}, filesOf(program));
      const isSafe = program.steps.some(({ step }) => STEPS[step].safe);
      expect(findings.map(({ severity }) => severity)).toEqual(isSafe ? [] : ['CRITICAL']);
    }),
    { seed: 1, numRuns: 150 },
  );
});
