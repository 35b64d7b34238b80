import { describe, expect, test } from '@jest/globals';
import { added, edited, places, ruleOf, run } from '../support/rules.ts';

const policyOf = (args: object, fields: object = {}) => ruleOf({ triggers: [{ tool: 'shape', args }], ...fields });

async function linesOf(args: object, path: string, lines: string[]) {
  const found = await places([added(path, lines.join('\n'))], policyOf(args));
  return found.map((place) => Number(place.split(':')[1])).sort();
}

describe('a pattern', () => {
  test.each([
    ['a.js', 'if (a.b(1) && c == null) go();'],
    ['a.py', 'if a.b(1) and c is None: go()'],
    ['a.php', '<?php if ($a->b(1) and $c == NULL) go();'],
    ['a.rb', 'go if a.b(1) && c == nil'],
    ['a.go', 'package a; func f() { if a.b(1) && c == nil { run() } }'],
  ])('is the same in every language: %s', async (path, code) => {
    expect(await linesOf({ is: '$_.b(1) && ($_ == null)' }, path, [code])).toEqual([1]);
  });

  test('finds an argument at any place', async () => {
    const calls = ['f(wait=True)', 'f(1, wait=True, n=2)', 'f(wait=False)', 'g(wait=True)'];
    expect(await linesOf({ is: 'f(..., wait: true, ...)' }, 'a.py', calls)).toEqual([1, 2]);
  });

  test('tells two variables of one name apart', async () => {
    const code = ['function f(a) { open(a); close(a); }', 'function g(a) { open(a); { let a; close(a); } }'];
    expect(await linesOf({ is: 'open($FILE)', function: { has: 'close($FILE)' } }, 'a.js', code)).toEqual([1]);
  });
});

test('`reaches` follows the control flow', async () => {
  const code = ['function f() { if (a) { stop(); } go(); }', 'function g() { if (a) { stop(); return; } go(); }'];
  expect(await linesOf({ is: 'stop()', reaches: 'go()' }, 'a.js', code)).toEqual([1]);
});

test('what a loop goes through is not repeated by it', async () => {
  const code = ['a = [x for x in load()]', 'b = [load() for x in y]', 'for x in load(): pass', 'for x in y: load()'];
  expect(await linesOf({ is: 'load()', loop: '$_' }, 'a.py', code)).toEqual([2, 4]);
});

test('an edit elsewhere in a captured loop does not make a match new', async () => {
  const loop = (last: string) => `for (const a of b) {\n  load(a);\n  ${last};\n}`;
  const policy = policyOf({ is: 'load($_)', loop: { as: 'LOOP' } });
  expect(await places([edited('a.js', loop('one()'), loop('two()'))], policy)).toEqual([]);
});

test.each([
  [{ is: 'f($A' }, 'The pattern f($A cannot be read at its end'],
  [{ is: 'f()', insde: 'g()' }, 'A shape has no insde'],
  [{ is: 'f()', fact: 'odd' }, 'A shape has no odd'],
  [{ is: '$A' }, 'A shape needs a kind'],
  [{ kind: 'call', name: '(' }, 'Invalid regular expression'],
])('a policy with the shape %j is refused', async (args, message) => {
  await expect(run([added('a.js', 'f();')], policyOf(args))).rejects.toThrow(message);
});
