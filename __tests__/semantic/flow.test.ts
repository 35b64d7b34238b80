import { describe, expect, test } from '@jest/globals';
import { conditionsAt, factsAt } from '../../src/semantic/conditions.ts';
import { constantOf, isReachable } from '../../src/semantic/constants.ts';
import { definitionsAt } from '../../src/semantic/definitions.ts';
import { dominates } from '../../src/semantic/dominance.ts';
import { graphOf } from '../../src/semantic/graph.ts';
import { nullnessOf } from '../../src/semantic/nullness.ts';
import { reaches } from '../../src/semantic/paths.ts';
import { textOf } from '../../src/syntax/nodes.ts';
import { probes } from './setup.ts';

/** Puts statements into a function with the parameters `a`, `b` and `x`. */
const WRAP = {
  javascript: (body) => `function f(a, b, x) { ${body} }`,
  typescript: (body) => `function f(a: any, b: any, x: any) { ${body} }`,
  python: (body) => `def f(a, b, x):\n${body.replace(/^/gm, '  ')}`,
  java: (body) => `class A { void f(A a, A b, A x) { ${body} } }`,
  go: (body) => `func f(a, b, x T) { ${body} }`,
  rust: (body) => `fn f(a: T, b: T, mut x: T) { ${body} }`,
  kotlin: (body) => `fun f(a: T, b: T, x: T) {\n${body}\n}`,
  c: (body) => `void f(T *a, T *b, T *x) { ${body} }`,
  cpp: (body) => `void f(T *a, T *b, T *x) { ${body} }`,
  csharp: (body) => `class A { void F(A a, A b, A x) { ${body} } }`,
  php: (body) => `function f($a, $b, $x) { ${body} }`,
  ruby: (body) => `def f(a, b, x)\n${body}\nend`,
};

/** Each row is a language, the body of a function, and what `show` gives for each `see(…)` in it. */
function table(title, show, rows) {
  describe(title, () => {
    test.each(rows.map(([language, body, ...expected]) => [language, body, expected]))(
      '%s: %j',
      async (language, body, expected) => {
        expect((await probes(language, WRAP[language](body))).map(show)).toEqual(expected);
      },
    );
  });
}

const values = (node) =>
  definitionsAt(node)
    .map(({ kind, value }) => (kind === 'assignment' ? textOf(node.program, value) : kind))
    .join();

table('reaching definitions', values, [
  ['javascript', 'x = 1; if (a) x = 2; else return; see(x); a && (x = 3); see(x);', '2', '2,3'],
  ['javascript', 'x = 1; while (a) { see(x); if (b) { x = 2; continue; } x = 3; break; } see(x);', '1,2', '1,2,3'],
  [
    'javascript',
    'x = 1; try { g(); x = 2; g(); x = 3; } catch { see(x); return; } finally { see(x); } see(x);',
    '1,2',
    '1,2,3',
    '3',
  ],
  ['javascript', 'x = 1; out: for (;;) { for (;;) { x = 2; break out; } x = 3; } see(x);', '2'],
  ['javascript', 'x = 1; for (;;) { try { break; } finally { x = 2; } } see(x);', '2'],
  [
    'typescript',
    'switch (a) { case 1: x = 1; case 2: see(x); x = 2; break; default: x = 3; } see(x);',
    'parameter,1',
    '2,3',
  ],
  ['typescript', 'const g = () => { x = 1; }; x = 2; g(); see(x);', '1,2'],
  ['python', 'for x in a:\n  if b: break\nelse:\n  x = 1\nsee(x)', 'element,1'],
  ['python', 'try:\n  x = g()\nexcept E:\n  sys.exit(1)\nelse:\n  x = 2\nsee(x)', '2'],
  ['python', 'match a:\n  case [x] if b: see(x)\n  case _: x = 1\nsee(x)', 'pattern', 'pattern,1'],
  ['java', 'do { see(x); x = b; } while (a.more()); see(x);', 'parameter,b', 'b'],
  ['java', 'switch (a) { case P -> x = a; default -> x = b; } see(x);', 'a,b'],
  [
    'go',
    'switch a { case 1: x = 1; fallthrough\ncase 2: see(x); x = 2\ndefault: panic(a) }; see(x)',
    'parameter,1',
    '2',
  ],
  ['go', 'x = 1; g(&x); see(x)', '1,address'],
  ['rust', "'o: loop { loop { x = 1; break 'o; } } see(x); match a { A => x = 2, B => return } see(x);", '1', '2'],
  ['kotlin', 'var y = 1\nwhile (a) {\n  when (b) {\n    1 -> break\n    else -> y = 2\n  }\n  see(y)\n}', '2'],
  ['c', 'x = a; if (b) goto out; x = b; out: see(x);', 'a,b'],
  ['c', '\n#ifdef A\nx = a;\n#else\nx = b;\n#endif\nsee(x);', 'a,b'],
  ['cpp', 'x = a; try { x = g(); } catch (...) { throw; } see(x);', 'g()'],
  ['csharp', 'switch (a) { case 1: case 2: x = a; break; default: throw e; } see(x);', 'a'],
  ['php', 'while ($a) { while ($b) { $x = 1; break 2; } see($x); } $b or die(); see($x);', 'parameter', 'parameter,1'],
  ['ruby', 'x = 1\nbegin\n  see(x)\n  g(a)\nrescue\n  x = 2\n  retry\nend', '1,2'],
]);

table('constants', constantOf, [
  [
    'javascript',
    'const n = 2; let s = `a${n}\\n`; s += "b"; see(s); see(7 / n); see(a ? n : 2); see(n > 1 && "y");',
    'a2\nb',
    3.5,
    2,
    'y',
  ],
  ['javascript', 'let n = 0; while (a) { see(n); n++; } let m = 0; g(() => m++); see(m);', undefined, undefined],
  [
    'python',
    'n = 106\nx = "safe" if 7 * 18 + n > 200 else a\nsee(x)\nsee(r"\\n"[0])\nsee(f"{n}!")',
    'safe',
    '\\',
    '106!',
  ],
  [
    'java',
    'String s; switch ("ABC".charAt(1)) { case \'A\': s = a; break; case \'B\': s = "b"; break; default: s = b; } see(s);',
    'b',
  ],
  [
    'java',
    "int n = 7; double d = 7; see(n / 2); see(d / 2); see('a' + 1); see(2147483647 + 1);",
    3,
    undefined,
    undefined,
    undefined,
  ],
  ['go', 'const k = "a" + `\\b`; n := 1; g(&n); see(len(k)); see(n)', 3, undefined],
  ['rust', 'let n = 1_000u32; let m = if n > 5 { 1 } else { 2 }; see(m);', 1],
  ['kotlin', 'val s = "a"\nsee("$s/${s.length}")', 'a/1'],
  ['c', 'int n = 010; char s[9] = ""; strcpy(s, a); see(n << 1); see(s);', 16, undefined],
  ['cpp', 'bool found = false; search(found); see(found);', undefined],
  ['csharp', 'var s = @"a\\n"; see(s.Length);', 3],
  ['php', "$s = 'a\\n'; $s .= 1; see(\"$s-\"); see(!'0');", 'a\\n1-', true],
  ['ruby', 's = ""\ns << a\nsee(s)\nsee(0 ? 7 / 2 : 1)', undefined, 3],
]);

table('reachability', isReachable, [
  ['c', 'static int done = 0; if (done) see(a); done = 1;', true],
  ['php', 'static $done = false; if ($done) see($a); $done = true;', true],
  ['c', 'switch (n) {\n#ifdef A\ncase 1: see(a); break;\n#endif\ncase 2: see(a); break; } see(a);', true, true, true],
  ['java', 'class B { private boolean on = false; void g(B o) { o.on = true; if (on) see(a); } }', true],
  ['javascript', 'const on = false; if (on) see(a); else see(a); while (true) {} see(a);', false, true, false],
  ['javascript', 'function fail() { throw a; } if (b) { fail(); see(a); } see(a);', false, true],
  ['python', 'with suppress(E):\n  raise E()\nsee(a)\nassert False\nsee(a)', true, false],
  ['ruby', 'exit\nsee(a)', false],
]);

const facts = (node) =>
  factsAt(node)
    .map(({ property }) => property)
    .sort()
    .join();

table('facts', facts, [
  ['javascript', 'if (!x || b) return; see(x); x = g(); see(x);', 'truthy', ''],
  ['javascript', 'if (x == null) { see(x); x = {}; } see(x);', 'null', 'nonNull'],
  ['javascript', 'if (x != null || b) see(x); if (x) g(); see(x);', '', ''],
  ['javascript', 'const ok = x !== null; if (ok) a.map(() => see(x));', 'nonNull'],
  ['javascript', 'if (x.y) { see(x.y); x = a; see(x.y); } if (b) { let b = g(); see(b); }', 'truthy', '', ''],
  ['typescript', 'if (x?.y > 0) see(x); a?.g(see(a));', 'nonNull', 'nonNull'],
  [
    'python',
    'if a in b and isinstance(x, T):\n  see(b[a])\n  see(x)\n[see(y) for y in a if y is not None]',
    'hasKey',
    'typed',
    'nonNull',
  ],
  ['java', 'while (x == null) x = g(); see(x); Objects.requireNonNull(a); see(a);', 'nonNull', 'nonNull'],
  ['go', 'v, ok := a[b]; if !ok || len(x) == 0 { return }; see(v); see(x)', 'hasKey', 'nonEmpty'],
  ['rust', 'if x.is_none() { return; } see(x);', 'nonNull'],
  ['kotlin', 'x ?: return\nsee(x)\nwhen (a) {\n  is U -> see(a)\n}', 'nonNull', 'typed'],
  ['c', 'if (!(x = g())) goto out; see(x); out: see(x);', 'truthy', ''],
  ['cpp', 'for (int i = 0; i < n; i++) see(i);', 'upperBound'],
  ['csharp', 'if (x is null) throw e; see(x); a ??= b; see(a);', 'nonNull', 'nonNull'],
  ['php', 'if (!isset($a["k"])) { exit; } see($a["k"]);', 'hasKey,nonNull'],
  ['ruby', 'return unless x\nsee(x)\nsee(a) if a.nil?', 'truthy', 'null'],
]);

table(
  'conditions',
  (node) => conditionsAt(node).map(({ test, holds }) => (holds ? '' : 'not ') + textOf(node.program, test)),
  [
    ['javascript', 'if (!(a || b)) { x && g(() => see(0)); } see(0);', ['x', 'not b', 'not a'], []],
    ['java', 'switch (a) { case 1: return; case 2: see(0); }', ['2', 'not 1']],
  ],
);

table('nullness', nullnessOf, [
  [
    'javascript',
    'let y = null; if (a) y = {}; see(y); if (y) see(y); see(y ?? []); see(b);',
    'nullable',
    'never',
    'never',
    'unknown',
  ],
  ['javascript', 'function g() { if (a) return null; return 1; } see(g()); see(a?.b);', 'nullable', 'nullable'],
  ['typescript', 'const g = (p?: U, q: Us) => [see(p), see(q)];', 'nullable', 'never'],
  ['python', 'def g(p=None):\n  see(p)\n  p = p or []\n  see(p)', 'nullable', 'never'],
  ['java', '@Nullable A y = g(); see(y); y = new A(); see(y);', 'nullable', 'never'],
]);

test('dominance and reachability between nodes', async () => {
  const [first, branch, loop, last] = await probes(
    'javascript',
    'see(1); if (a) see(2); while (b) see(3); g(() => see(4));',
  );
  expect([first, branch, loop].map((node) => dominates(node, last))).toEqual([true, false, false]);
  expect([reaches(branch, loop), reaches(loop, loop), reaches(loop, branch)]).toEqual([true, true, false]);
  expect(reaches(first, loop, (node) => node.name === 'b')).toBe(false);
});

test('a very long function needs no deep stack', async () => {
  const steps = Array.from({ length: 4000 }, (_, at) => `const n${at + 1} = n${at} + 1; if (a[${at}]) return;`);
  const [last] = await probes('javascript', WRAP.javascript(`const n0 = 0; ${steps.join('\n')} see(n4000);`));
  expect([constantOf(last), conditionsAt(last).length]).toEqual([4000, 64]);
});

test('what a function does for its callers', async () => {
  const code = 'see(() => { if (a) return null; return 1; }); see(() => { while (true) g(); }); see((p = null) => p);';
  const all = await probes('javascript', code);
  expect(all.map((node) => graphOf(node).exit.id < 0)).toEqual([false, true, false]);
});
