import { describe, expect, test } from '@jest/globals';
import { bindingOf } from '../../src/semantic/bindings.ts';
import { calleeOf, resultsOf } from '../../src/semantic/functions.ts';
import { qualifiedName } from '../../src/semantic/names.ts';
import { typeOf } from '../../src/semantic/types.ts';
import { textOf } from '../../src/syntax/nodes.ts';
import { probes } from './setup.ts';

/** The kind of the binding, and the line of each of its definitions. */
function meaning(node) {
  const binding = bindingOf(node);
  return binding ? `${binding.kind} ${binding.definitions.map(({ node }) => node.line)}` : 'unbound';
}

describe('bindings', () => {
  test.each([
    ['javascript', 'let a = 1;\n{ let a = 2; see(a); }\nsee(a);', 'variable 2', 'variable 1'],
    [
      'javascript',
      'function f() { see(a); see(g);\n{ var a; }\nfunction g() {} }\nsee(a)',
      'variable 2',
      'function 3',
      'unbound',
    ],
    [
      'javascript',
      'function f({ a, b: [c = 1], ...r }) { see(a); see(b); see(c); see(r); }',
      'parameter 1',
      'unbound',
      'parameter 1',
      'parameter 1',
    ],
    [
      'javascript',
      'for (const a of b) see(a);\ntry {} catch (e) { see(e); }\nsee(a); see(e);',
      'variable 1',
      'variable 2',
      'unbound',
      'unbound',
    ],
    [
      'javascript',
      'class A { m() { const self = this;\nthis.a = 1; f(function () { see(self.a); see(this.a); }); see(a); } }',
      'field 2',
      'unbound',
      'unbound',
    ],
    ['typescript', 'class A { constructor(private a: B) { see(a); }\nm() { see(this.a); } }', 'parameter 1', 'field 1'],
    [
      'python',
      'a = 1\ndef f():\n  see(a)\n  a = 2\ndef g():\n  global a\n  a = 3\n  see(a)',
      'variable 4',
      'variable 1,7',
    ],
    [
      'python',
      'def f(a):\n  def g():\n    nonlocal a\n    a = 2\n  [see(a) for a in see(a)]\n  see(a)',
      'parameter 1,4',
      'variable 5',
      'parameter 1,4',
    ],
    [
      'python',
      'class A:\n  n = 1\n  def m(self):\n    self.n = 2\n    see(n)\n    see(self.n)',
      'unbound',
      'field 2,4',
    ],
    ['python', 'a = 1\ndef f(a=see(a)):\n  with g() as b: pass\n  see(b)', 'variable 1', 'variable 3'],
    [
      'java',
      'class A { int a;\nvoid m() { see(a);\nint a = 1; see(a); see(this.a); } }',
      'field 1',
      'variable 3',
      'field 1',
    ],
    ['java', 'class A { void m(Object o) {\nif (!(o instanceof B b)) return;\nsee(b); } }', 'variable 2'],
    ['java', 'class B { int a; }\nclass A extends B { void m() { see(a); } }', 'field 1'],
    [
      'go',
      'func f() { a := 1\nif a := see(a); b { see(a) }\na, c := g(); see(a) }',
      'variable 1,3',
      'variable 2',
      'variable 1,3',
    ],
    [
      'go',
      'type S struct { a int }\nfunc (s *S) m() (n int, err error) {\nerr = g(); see(s.a); see(err) }',
      'field 1',
      'variable 2,3',
    ],
    [
      'rust',
      'fn f(a: u8) {\nlet a = see(a);\nmatch a { Some(b) => see(b), None => see(a) } }',
      'parameter 1',
      'variable 3',
      'variable 2',
    ],
    [
      'rust',
      'struct S { a: u8 }\nimpl S { fn m(&self, b: T) {\nif let Some(b) = b { see(b) } else { see(b) }; see(self.a); } }',
      'variable 3',
      'parameter 2',
      'field 1',
    ],
    [
      'kotlin',
      'class A(val a: Int) {\n  fun m() {\n    see(a)\n    b.map { see(it) }\n    val (c, d) = e\n    see(d)\n  }\n}',
      'field 1',
      'parameter 4',
      'variable 5',
    ],
    ['c', 'int a;\nvoid f(void) { see(a);\n{ int *a = see(a); } }', 'variable 1', 'variable 3'],
    [
      'cpp',
      'class A { int a; void m(); };\nvoid A::m() { see(a);\nfor (auto a : b) see(a); }',
      'field 1',
      'variable 3',
    ],
    [
      'csharp',
      'class A { int P { get; }\nvoid M() { if (!T(out var v)) return;\nsee(v); see(P); } }',
      'variable 2',
      'field 1',
    ],
    [
      'php',
      '$a = 1; $b = 2;\nfunction f() { see($a); global $b; see($b); }\n$g = function () use ($a) { see($a); see($b); };\n$h = fn() => see($b);',
      'unbound',
      'variable 1',
      'variable 1',
      'unbound',
      'variable 1',
    ],
    [
      'php',
      'class A { private $a;\nfunction m() { foreach ($b as $k => $v) {} see($this->a); see($a); see($v); } }',
      'field 1',
      'unbound',
      'variable 2',
    ],
    [
      'ruby',
      'a = 1\ndef f\n  see(a)\n  b = 1\n  c.each { |d| b = 2; e = 3 }\n  see(b)\n  see(e)\nend',
      'unbound',
      'variable 4,5',
      'unbound',
    ],
    [
      'ruby',
      'class A\n  def f\n    @a = 1\n  end\n  def g\n    see(@a)\n    see(f)\n  end\nend',
      'field 3',
      'function 2',
    ],
  ])('%s: %s', async (language, code, ...expected) => {
    expect((await probes(language, code)).map(meaning)).toEqual(expected);
  });
});

describe('qualified names', () => {
  test.each([
    [
      'javascript',
      "const { exec: run } = require('node:child_process'); see(run); function f(run) { see(run); }",
      'child_process.exec',
      undefined,
    ],
    [
      'javascript',
      "import web from 'express'; let app; app = web(); see(app.get); see(eval);",
      'express().get',
      'eval',
    ],
    [
      'typescript',
      "import { Pool as P } from 'pg'; class A { constructor(private db: P) {} m() { see(this.db.query); } }",
      'pg.Pool().query',
    ],
    [
      'python',
      'import subprocess as sp\nfrom os import path as p\nrun = sp.run\nsee(run)\nsee(p.join)',
      'subprocess.run',
      'os.path.join',
    ],
    [
      'java',
      'import java.sql.Statement; class A { void m(Statement s) { var r = new a.B(); see(s.execute()); see(r.c); } }',
      'java.sql.Statement().execute()',
      'a.B().c',
    ],
    [
      'go',
      'import h "net/http"\nfunc f(r *h.Request) { c, err := h.Get(u); see(r.URL); see(c.Body) }',
      'net/http.Request().URL',
      'net/http.Get().Body',
    ],
    [
      'rust',
      'use std::process::Command as C; fn f() { let c = C::new(a); see(c.arg); }',
      'std.process.Command.new().arg',
    ],
    ['kotlin', 'import java.io.File as F\nfun f() {\n  val a = F(p)\n  see(a.path)\n}', 'java.io.File().path'],
    [
      'c',
      'int system(char *); static int run(void) { return 0; } void f(void) { see(system); see(run); }',
      'system',
      undefined,
    ],
    ['cpp', 'void f() { Text s; see(s.size); see(std::system); }', 'Text().size', 'std.system'],
    [
      'csharp',
      'using P = System.Diagnostics.Process; class A { void M() { see(P.Start); } }',
      'System.Diagnostics.Process.Start',
    ],
    [
      'php',
      'use App\\Models as M; use App\\Db; function f(Db $d) { see($d->run); see(M\\User::find()); }',
      'App.Db().run',
      'App.Models.User.find()',
    ],
    ['ruby', 'h = Net::HTTP.new(a)\nsee(h.get(b))', 'Net.HTTP.new().get()'],
  ])('%s: %s', async (language, code, ...expected) => {
    expect((await probes(language, code)).map(qualifiedName)).toEqual(expected);
  });

  test('a cycle or a very long chain of aliases is unknown', async () => {
    const chain = Array.from({ length: 5000 }, (_, at) => `const a${at + 1} = a${at};`).join('\n');
    const found = await probes('javascript', `var x = y, y = x; see(x);\n${chain} see(a5000);`);
    expect(found.map(qualifiedName)).toEqual([undefined, undefined]);
  });
});

function show(type) {
  const inner = type?.arguments.length ? `<${type.arguments.map(show)}>` : '';
  return type && type.qualified + inner + (type.nullable ? '?' : '');
}

describe('types', () => {
  test.each([
    ['javascript', "class A { m() { see(this); } } const a = new A(); see(a); see('a' + b);", 'A', 'A', 'string'],
    [
      'typescript',
      'async function g(): Promise<U | null> {} async function f(a: U[]) { see(await g()); for (const u of a) see(u); }',
      'U?',
      'U',
    ],
    [
      'python',
      'from m import U\ndef f(a: Optional[U], b: list[U]):\n  see(a)\n  see(b[0])\n  see(U())',
      'm.U?',
      'm.U',
      'm.U',
    ],
    [
      'java',
      'import java.util.List; class A { B b; class B { List<C> c; } void m() { see(b.c); } }',
      'java.util.List<C>',
    ],
    [
      'go',
      'func g() (*S, error) {}\nfunc f(m map[string]*T) { s, err := g(); see(s); for _, t := range m { see(t) }; see(&S{}) }',
      'S',
      'T',
      'S',
    ],
    ['rust', 'struct S { a: Vec<u8> } fn f(s: &mut S) { see(s.a); }', 'Vec<u8>'],
    ['kotlin', 'fun f(a: U?) {\n  see(a)\n  see(a!!)\n}', 'U?', 'U'],
    ['c', 'void f(const struct user *u) { see(u); }', 'user'],
    ['cpp', 'void f() { auto a = new B(); see(a); }', 'B'],
    ['csharp', 'class A { U? G() {} void M() { var u = G(); see(u); } }', 'U?'],
    ['php', 'use A\\U; function f(?U $u) { see($u); }', 'A.U?'],
    ['ruby', 'class A\nend\na = A.new\nsee(a)', 'A'],
  ])('%s: %s', async (language, code, ...expected) => {
    expect((await probes(language, code)).map((node) => show(typeOf(node)))).toEqual(expected);
  });
});

describe('callees, told by their results', () => {
  test.each([
    [
      'javascript',
      'const o = { f() { return 1; } }; const g = () => 2, h = g; see(o.f()); see(h()); see(p.f());',
      '1',
      '2',
      undefined,
    ],
    [
      'javascript',
      'exports.f = () => 1; A.prototype.g = function () { see(this.g()); return 2; }; see(exports.f());',
      '2',
      '1',
    ],
    ['python', 'class A:\n  def f(self): return 1\nsee(A().f())', '1'],
    [
      'java',
      'class A { int f; int f() { return 1; } int f(int a) { return 2; } void m() { see(f()); see(f(0)); } }',
      '1',
      '2',
    ],
    ['go', 'func (s *S) f() int { return 1 }\nfunc g(s *S, t *T) { see(s.f()); see(t.f()) }', '1', undefined],
    ['rust', 'struct S; impl S { fn f(&self) -> u8 { if a { 1 } else { 2 } } } fn g(s: S) { see(s.f()); }', '1,2'],
    ['kotlin', 'fun f() = 1\nval a = see(f())', '1'],
    ['csharp', 'class A { int F() => 1; void M() { see(F()); } }', '1'],
    ['php', 'class A { static function f() { return 1; } function g() { see(self::f()); } }', '1'],
    ['ruby', 'def f(a)\n  return 1 if a\n  2\nend\nsee(f(0))', '1,2'],
  ])('%s: %s', async (language, code, ...expected) => {
    const results = (await probes(language, code)).map(calleeOf).map(
      (callee) =>
        callee &&
        resultsOf(callee)
          .map((node) => textOf(callee.program, node))
          .join(),
    );
    expect(results).toEqual(expected);
  });
});
