import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { walk } from '../../src/syntax/nodes.ts';
import { programOf } from './setup.ts';

function nodesOf({ root }) {
  const all: string[] = [];
  walk(root, (node) => all.push([node.kind, node.role, node.name, node.op, node.start, node.end].join()));
  return all;
}

const STATEMENTS = {
  py: ['x = f("é😀")', 'if a:\n  b()', 'if a:\n  b()\n  c()', 'def g():\n  """d"""\n  return 1', '# note', ''],
  ts: ['const x = f<T>(`a${b}😀`);', 'if (a) b();', 'if (a) {\n  b()\n}', '/* note */', 'a?.b', ''],
  rb: ['x = <<~A\n  text\nA', 'x = <<~B\n  text\nB', 'def g\n  1\nend', 'a.each { |b| c b }', ''],
  cs: ['var x = a?.B;', 'var x = a.B;', 'var x = a?b:c;', 'F($"{a}");', ''],
};

test.each(Object.entries(STATEMENTS))('a later version of a .%s file reads as it does alone', async (end, pieces) => {
  let count = 0;
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((lines) => `${lines.join('\n')}\n`);
  const property = fc.asyncProperty(text, async (now) => {
    expect(nodesOf(await programOf(`edited.${end}`, now))).toEqual(nodesOf(await programOf(`${count++}.${end}`, now)));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("C#'s ?. binds more tightly than any operator", async () => {
  const program = await programOf('a.cs', 'var b = a == null || m.S?.T == x;');
  expect(program!.all('binary').map(({ op }) => op)).toEqual(['||', '==', '==']);
  expect(program!.all('member').map(({ name, op }) => [name, op === '?.'])).toEqual([
    ['T', true],
    ['S', false],
  ]);
});

test("the arguments of Rust's formatting macros are expressions", async () => {
  const program = await programOf('a.rs', 'fn f() { std::format!("{} {n}", p.page, n = a.len()); }');
  const [call] = program!.all('call');
  expect(call!.name).toBe('format!');
  expect(call!.children.map(({ role, kind }) => `${role} ${kind}`).slice(1)).toEqual([
    'argument string',
    'argument member',
    'argument call',
  ]);
});

test('a very long list of numbers is read only at its start, and the code after it in full', async () => {
  const program = await programOf('a.c', `char d[] = {${'0x1f, 0x2e,\n'.repeat(50_000)}};\nint f() { return g(d); }`);
  expect(program!.errors).toEqual([]);
  expect(program!.all('number').length).toBeLessThan(20_000);
  expect(program!.all('call').map(({ line }) => line)).toEqual([50_002]);
});
