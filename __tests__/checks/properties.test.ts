import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { builtInRules } from '../../scripts/rule-files.ts';
import { samplePath } from '../../src/languages/names.ts';
import { bindingOf, isLocal } from '../../src/semantic/bindings.ts';
import { programOf } from '../syntax/setup.ts';
import { matchesIn } from './setup.ts';

const examples = (await builtInRules(['regression/', 'correctness/', 'memory/']))
  .flatMap((rule) => [...(rule.examples?.bad ?? []), ...(rule.examples?.good ?? [])])
  .flatMap(({ language, before, after }) => {
    const whole = (code) => `${language === 'php' ? '<?php ' : ''}${code}\n`;
    return language ? { path: samplePath(language), before: whole(before ?? after), after: whole(after) } : [];
  });
const anExample = fc.constantFrom(...examples);
const GOES_BY_NAMES = ['copy-paste-slip', 'unused-parameter'];
const SEEDED = { seed: 1, numRuns: 60 };

/** Gives one local variable a longer name of the same style. */
async function withRename(path, code, choice) {
  const program = await programOf(path, code);
  const names = [...program.all('name'), ...program.all('parameter')].filter((node) => isLocal(bindingOf(node)));
  const name = names[choice % names.length]?.name.replace('$', '');
  const isOnlyLocal =
    name && name !== 'it' && !new RegExp(`(\\.|->|struct |["'@])${name}\\b|\\b${name}\\s*[(:]`).test(code);
  return isOnlyLocal ? code.replace(new RegExp(`\\b${name}\\b`, 'g'), `${name}_2`) : code;
}

function isPartOfLongerName(renamed) {
  const name = /(\w+)_2\b/.exec(renamed)?.[1];
  return !!name && new RegExp(`\\w${name}|${name}(?!_2)\\w`, 'i').test(renamed);
}

/** Puts a call that shares nothing with the code at the start of a function. */
async function withUnrelatedStatement(path, code) {
  const program = await programOf(path, code);
  const body = program?.all('function')[0]?.children.find(({ role }) => role === 'body');
  // What else a changed line holds counts as changed too, so a function of one line is left alone.
  if (body?.kind !== 'block' || !body.children[0] || body.parent.line === body.endLine) return code;
  const at = code[body.start] === '{' ? body.start + 1 : body.children[0].start;
  const indent = /[ ]*$/.exec(code.slice(0, at))[0];
  return `${code.slice(0, at)}metrics_tick(1);\n${indent}${code.slice(at)}`;
}

const toolsOf = async (path, before, after) =>
  (await matchesIn({ [path]: [before, after] })).map((match) => match.replace(/\d+ /, ''));

describe('for any example', () => {
  test('renaming a variable in the head changes no match', () =>
    fc.assert(
      fc.asyncProperty(anExample, fc.nat(20), async ({ path, before, after }, choice) => {
        fc.pre(!!(await programOf(path, after)));
        const edited = await withRename(path, after, choice);
        // dead-store takes `clean_text` for a newer `text`, which it no longer is beside `text_2`.
        const exempt = isPartOfLongerName(edited) ? [...GOES_BY_NAMES, 'dead-store'] : GOES_BY_NAMES;
        const [plain, renamed] = [after, edited].map(async (code) =>
          (await toolsOf(path, before, code)).filter((tool) => !exempt.includes(tool)),
        );
        expect(await renamed).toEqual(await plain);
      }),
      { ...SEEDED, numRuns: 300 },
    ));

  test('adding an unrelated statement changes no match', async () => {
    for (const { path, before, after } of examples) {
      // Any call may change what a guard tests, and so end a recursion.
      if ((await toolsOf(path, before, after)).includes('endless-recursion')) continue;
      const longer = await withUnrelatedStatement(path, after);
      expect([longer, await toolsOf(path, before, longer)]).toEqual([longer, await toolsOf(path, before, after)]);
    }
  });

  test('blank lines above it move its matches and change nothing else', () =>
    fc.assert(
      fc.asyncProperty(anExample, fc.integer({ min: 1, max: 9 }), async ({ path, before, after }, count) => {
        const padding = '\n'.repeat(count);
        const moved = (await matchesIn({ [path]: [before, after] })).map((match) =>
          match.replace(/\d+/, (line) => `${Number(line) + count}`),
        );
        expect(await matchesIn({ [path]: [padding + before, padding + after] })).toEqual(moved);
      }),
      SEEDED,
    ));

  test('a change of layout alone is no regression', () =>
    fc.assert(
      fc.asyncProperty(anExample, async ({ path, before }) => {
        const indented = before.replace(/^ +/gm, (spaces) => spaces + spaces);
        expect(await matchesIn({ [path]: [before, indented] })).toEqual(await matchesIn({ [path]: [before, before] }));
      }),
      SEEDED,
    ));

  test('code with a piece cut out gives matches on lines that exist', () =>
    fc.assert(
      fc.asyncProperty(anExample, fc.nat(200), fc.nat(30), async ({ path, before }, at, length) => {
        const broken = before.slice(0, at) + before.slice(at + length);
        for (const match of await matchesIn({ [path]: [before, broken] })) {
          expect(parseInt(match)).toBeGreaterThanOrEqual(1);
          expect(parseInt(match)).toBeLessThanOrEqual(broken.split('\n').length);
        }
      }),
      { ...SEEDED, numRuns: 300 },
    ));
});
