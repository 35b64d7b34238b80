import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fileFromTexts } from '../../src/change/hunks.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { contextOf } from '../../src/reading/job.ts';
import { passagesOf, sizeOf } from '../../src/reading/passages.ts';
import { selectHunks } from '../../src/reading/select.ts';
import { sizesOf } from '../../src/reading/sizes.ts';
import { pack, render } from '../../src/reading/units.ts';
import { GUARDED, UNGUARDED, largePrograms, program } from './setup.ts';

const policy = await loadPolicy(null, 'policy.yaml');
const [SLOW, FAST] = [sizesOf({ contextTokens: 8192, slow: true }), sizesOf({ contextTokens: 32_768, slow: false })];

type Texts = [path: string, before: string | null, after: string | null];

async function unitsOf(texts: Texts[], sizes = FAST) {
  const files = texts.map((file) => fileFromTexts(...file));
  const context = contextOf({ base: null, head: null, files }, policy);
  const passages = [];
  for (const each of selectHunks(files, files, policy)) passages.push(...(await passagesOf(context, each, sizes)));
  return pack(passages, sizes.unit).map((unit) => ({
    rows: unit.flatMap(({ rows }) => rows),
    text: render(unit, context.files, (row) => row.newLine),
  }));
}

const steps = (count: number) => Array.from({ length: count }, (_, n) => `  step(${n});\n`).join('');

test.each<[string, ...Texts]>([
  ['formatting', 'a.js', "run('a', b);\n", 'run(\n  "a",\n  b,\n)\n'],
  ['comments and imports', 'a.py', 'run(a)\n', 'import os\n\n# Why: f(x)\nrun(a)\n'],
  ['docstrings', 'a.py', 'def f():\n  """\n  One\n  """\n', 'def f():\n  """\n  Two\n  """\n'],
  ['generated files', 'package-lock.json', '{}\n', '{"a": "f(x)"}\n'],
  ['tests', 'a.test.js', '', 'run(a);\n'],
  ['docs', 'README.md', '', 'run(a);\n'],
  ['styles', 'a.css', '', 'a { color: rgb(0 0 0) }\n'],
])('%s make no unit', async (_, ...texts) => expect(await unitsOf([texts])).toEqual([]));

test('moved code makes none, but a change of order, of block or in a string does', async () => {
  const moved: Texts[] = [
    ['a.js', GUARDED, ''],
    ['b.js', '', GUARDED],
  ];
  expect(await unitsOf(moved)).toEqual([]);
  expect(await unitsOf([['a.js', 'a();\nb();\nc();\nd();\n', 'c();\nd();\na();\nb();\n']])).toHaveLength(1);
  expect(await unitsOf([['a.py', 'if a:\n  b()\n  c()\n', 'if a:\n  b()\nc()\n']])).toHaveLength(1);
  expect(await unitsOf([['a.js', "a('b ');\n", "a('b');\n"]])).toHaveLength(1);
  expect(await unitsOf([['a.js', 'a();\n', 'a();\n/* fine */ b();\n']])).toHaveLength(1);
});

test('a unit has the path, the whole function with its comment, head line numbers and the removed lines', async () => {
  const text = (guard: string) =>
    `${program(1)}\n// Greets.\nfunction f(user) {\n${steps(9)}${guard}}\n\n${program(2)}`;
  const [unit] = await unitsOf([['src/a.js', text('  check(user);\n'), text('  greet(user);\n')]]);
  expect(unit!.text).toMatch(/^File: src\/a.js\n5 {3}\/\/ Greets.\n6 {3}function f\(user\) \{\n7 {5}step\(0\);\n/);
  expect(unit!.text).toMatch(/\n - {3}check\(user\);\n16 \+ {3}greet\(user\);\n17 {3}\}\n$/);
});

test('of a function that is too long, it has the first line and the lines nearby', async () => {
  const text = `function long() {\n${steps(400)}}\n`;
  const [unit] = await unitsOf([['a.js', text, text.replace('step(200)', 'skip(200)')]], SLOW);
  expect(unit!.text).toMatch(/^File: a.js\n1 {3}function long\(\) \{\n\.\.\.\n196 /);
  expect(unit!.rows.length).toBeLessThan(20);
});

test('a change that fits is one unit, and on a CPU the riskiest goes first', async () => {
  const texts: Texts[] = Object.entries(largePrograms(3)).map(([path, text]) => [path, null, text]);
  texts.push(['z.js', GUARDED, UNGUARDED]);
  expect(await unitsOf(texts)).toHaveLength(1);
  expect((await unitsOf(texts, SLOW))[0]!.text).toContain('z.js');
});

test('a push that adds or alters one file leaves most units as they were', async () => {
  const texts = Array.from({ length: 80 }, (_, n): Texts => [`src/p${n % 4}/s${n}.js`, null, program(n).repeat(3)]);
  const before = (await unitsOf(texts, SLOW)).map(({ text }) => text);
  const pushed: Texts[] = [['src/p0/a.js', null, program(99).repeat(9)], ...texts];
  const fresh = (await unitsOf(pushed, SLOW)).filter(({ text }) => !before.includes(text));
  expect([before.length > 12, fresh.length <= 3]).toEqual([true, true]);
});

test('every changed line is in exactly one unit, and no unit is long', async () => {
  const functions = fc.array(
    fc.record({ lines: fc.integer({ min: 1, max: 200 }), every: fc.integer({ min: 1, max: 40 }) }),
    {
      minLength: 1,
      maxLength: 6,
    },
  );
  const covered = fc.asyncProperty(functions, async (shapes) => {
    const text = (name: string) =>
      shapes
        .map(({ lines, every }, f) => {
          const body = Array.from({ length: lines }, (_, n) => `  ${n % every === 0 ? name : 'keep'}(${f}, ${n});\n`);
          return `function f${f}() {\n${body.join('')}}\n`;
        })
        .join('');
    const units = await unitsOf([['a.js', text('old'), text('fresh')]], SLOW);
    for (const name of ['old', 'fresh']) {
      const calls = (source: string) => (source.match(new RegExp(`${name}\\(.*`, 'g')) ?? []).sort();
      expect(calls(units.map((unit) => unit.text).join(''))).toEqual(calls(text(name)));
    }
    for (const { rows } of units) expect(sizeOf(rows)).toBeLessThan(1.6 * SLOW.function);
  });
  await fc.assert(covered, { seed: 1, numRuns: 30 });
});
