import { expect, test } from '@jest/globals';
import { fileFromTexts } from '../../src/change/hunks.ts';
import { changedCode } from '../../src/checks/changed-code.ts';
import { openProjects } from '../../src/project/index.ts';

const BEFORE = `top();

function f() {
  one();
  list.map(() => {
    two();
  });
}

function g() {
  three();
  four();
  five();
}
`;

async function callsOf(before: string | null, after: string, side: 'before' | 'after' = 'after') {
  const file = fileFromTexts('a.js', before, after);
  const code = changedCode((await openProjects({ files: [file] })).open(file)[side]);
  const names = code.all('call').map(({ name }) => name);
  expect(code.mentions(/\bone\b/)).toBe(names.includes('one'));
  return names.join(' ');
}

test.each([
  ['a callback', 'two()', 'six()', 'one map six'],
  ['a removed line', '  four();\n', '', 'three five'],
  ['the top level', 'top()', 'start()', 'start'],
  ['a signature', 'g()', 'g(a)', 'top three four five'],
])('an edit of %s', async (_, from, to, calls) => {
  expect(await callsOf(BEFORE, BEFORE.replace(from, to))).toBe(calls);
});

test('a new file, one that stops being generated, and the base are searched whole', async () => {
  const all = 'top one map two three four five';
  expect(await callsOf(null, BEFORE)).toBe(all);
  expect(await callsOf(`// @generated\n${BEFORE}`, BEFORE)).toBe(all);
  expect(await callsOf(BEFORE, BEFORE.replace('two', 'six'), 'before')).toBe(all);
});

test("a module's wrapper counts as the top level", async () => {
  const wrapped = `define(function () {\n${BEFORE}${'\n'.repeat(400)}});\n`;
  expect(await callsOf(wrapped, wrapped.replace('two', 'six'))).toBe('one map six');
});
