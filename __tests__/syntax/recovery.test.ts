import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { MAX_DEPTH } from '../../src/syntax/depth.ts';
import { enclosing, textOf } from '../../src/syntax/nodes.ts';
import { programOf } from './setup.ts';

const unreadOf = (program) =>
  program.errors.filter(({ start, end }) => start < end).map((span) => textOf(program, span));
const callNamed = (program, name) => program.all('call').find((call) => call.name === name);

describe('syntax that a parser lacks is respelt, and all of it is read', () => {
  test.each([
    ['a.kt', 'context(log: Logger)\nfun f() {\n  probe()\n}\n'],
    ['a.kt', 'fun f() {\n  when (a) {\n    is Box if probe() -> 1\n    else -> 2\n  }\n}\n'],
    ['a.kt', 'fun f() {\n  when (a) {\n    1 -> 1\n    else if probe() -> 2\n  }\n}\n'],
    ['a.kt', 'class A {\n  val state: Flow<Int>\n    field = probe()\n  fun f() {}\n}\n'],
    ['a.kt', 'class A\n  @Inject\n  constructor(\n    a: B? = null,\n  ) {\n  fun f() = probe()\n}\n'],
    ['a.c', 'static DWORD WINAPI f(void *p) {\n  struct a *b = container_of(p, struct a, c);\n  probe();\n}\n'],
    ['a.c', 'void f() {\n  if (a)\n    b();\n#ifdef X\n  else\n    probe();\n#endif\n}\n'],
    ['a.c', '#if HAS(<a.h>)\nvoid f() { printf("%" PRIx64 "\\n", probe()); }\n#endif\n'],
    [
      'a.cc',
      'BEGIN_NAMESPACE\nclass API A {\n  ~A() UNLOCKS(mu) { probe(); }\n  int a GUARDED_BY(mu);\n};\nEND_NAMESPACE\n',
    ],
    ['a.cc', 'template <typename T, ENABLE_IF(!is<T>::value)>\nCONSTEXPR void f(T t) { (t->*m)(probe()); }\n'],
    ['a.cs', 'class A {\n#if X\n  void F(int a) {\n#endif\n#if X\n    probe(); }\n#endif\n}\n'],
    ['a.go', 'package a\nvar a = new("b" + probe())\n'],
    ['a.ts', "export type * from 'a';\nprobe<typeof import('b')>();\n"],
    ['a.ts', 'const a = await sql<{\n  b: Map<C, D> | null;\n}>`SELECT ${probe(`a<br>`)}`.run();\n'],
    ['a.php', '<p><?= $a, probe() ?></p>\n'],
    ['a.php', '<?php\nif ($a{0} == "{$b{1}}") probe();\n'],
    ['a.php', '<?php\nprobe("$row[class] $item->default");\n'],
    ['a.php', '<?php\nprobe(e12::make());\n'],
    ['a.php', '<?php\nprobe(new Match());\n'],
    ['a.php', '<?xml version="1.0" encoding="<?php probe() ?>"?>\n'],
  ])('%s: %s', async (path, text) => {
    const program = await programOf(path, text);
    expect(unreadOf(program)).toEqual([]);
    expect(textOf(program, callNamed(program, 'probe'))).toMatch(/^probe/);
  });
});

const FILES = {
  'a.kt': 'class A {\n  fun f() {\n    first()\n    HOLE\n    second()\n  }\n\n  fun g() {\n    third()\n  }\n}\n',
  'a.go': 'package a\n\nfunc f() {\n\tfirst()\n\tHOLE\n\tsecond()\n}\n\nfunc g() {\n\tthird()\n}\n',
  'a.ts': 'class A {\n  f() {\n    first();\n    HOLE;\n    second();\n  }\n  g() {\n    third();\n  }\n}\n',
  'a.java':
    'class A {\n  void f() {\n    first();\n    HOLE;\n    second();\n  }\n  void g() {\n    third();\n  }\n}\n',
  'a.cs': 'class A {\n  void f() {\n    first();\n    HOLE;\n    second();\n  }\n  void g() {\n    third();\n  }\n}\n',
  'a.cc': 'namespace a {\nvoid f() {\n  first();\n  HOLE;\n  second();\n}\nvoid g() {\n  third();\n}\n}\n',
  'a.rs': 'fn f() {\n    first();\n    HOLE;\n    second();\n}\nfn g() {\n    third();\n}\n',
  'a.php': '<?php\nfunction f() {\n  first();\n  HOLE;\n  second();\n}\nfunction g() {\n  third();\n}\n',
};

test.each(Object.entries(FILES))('%s: a statement that cannot be parsed hides only itself', async (path, file) => {
  const words = fc.array(fc.constantFrom('class', 'if', 'a', '=>', '(b)', '{ c }', '::', '?', '"d"', '<', 'in'), {
    maxLength: 6,
  });
  const property = fc.asyncProperty(words, async (junk) => {
    const program = await programOf(path, file.replace('HOLE', `x = = ${junk.join(' ')} y`));
    expect(['first', 'second', 'third'].map((name) => enclosing(callNamed(program, name), 'function').name)).toEqual([
      'f',
      'f',
      'g',
    ]);
    expect(unreadOf(program).join()).toMatch(/^x = = [^\n]*$/);
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

test('a function whose head cannot be parsed is unread as a whole, and a class only in its head', async () => {
  const program = await programOf(
    'a.java',
    'class A extends ? {\n void f(int ? a) { one(); }\n void g() { two(); }\n}',
  );
  expect(unreadOf(program)).toEqual(['class A extends ? ', 'void f(int ? a) { one(); }']);
  expect(enclosing(callNamed(program, 'two'), 'class').name).toBe('A');
});

test('of two heads for one body, the second is unread', async () => {
  const program = await programOf('a.c', '#ifdef A\nvoid f(int a) {\n#else\nvoid f(long b) {\n#endif\n  probe();\n}\n');
  expect(unreadOf(program).map((text) => text.trim())).toEqual(['void f(long b) {']);
  expect(enclosing(callNamed(program, 'probe'), 'function').name).toBe('f');
});

describe('depth', () => {
  const depthOf = (node) => 1 + Math.max(0, ...node.children.map(depthOf));

  test.each([
    ['a chain of calls', `a${'\n.b(1)'.repeat(3000)};`, 'call', 3000],
    ['a concatenation', `a = 1${'\n+ "b"'.repeat(5000)};`, 'string', 5000],
  ])('%s of any length is read whole', async (_name, text, kind, count) => {
    const program = await programOf('a.js', text);
    expect(program.errors).toEqual([]);
    expect(program.all(kind)).toHaveLength(count);
    expect(depthOf(program.root)).toBeLessThan(120);
  });

  test('what nests too deeply is unread, and the rest is kept', async () => {
    const program = await programOf('a.js', `a = ${'['.repeat(5000)}${']'.repeat(5000)};\nprobe();`);
    expect(program.errors).toMatchObject([{ line: 1, endLine: 1 }]);
    expect(depthOf(program.root)).toBe(MAX_DEPTH + 1);
    expect(callNamed(program, 'probe').line).toBe(2);
  });
});
