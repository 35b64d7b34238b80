import { describe, expect, test } from '@jest/globals';
import { parseType } from '../../src/syntax/types.ts';
import { programOf } from './setup.ts';

/** Kind, name, value and modifiers of a node and all below it. `!` marks what declares. */
function outline(node) {
  const op = ['class', 'loop', 'import', 'export', 'namespace', 'global'].includes(node.kind) && node.op;
  const words = [
    node.kind + (node.declares ? '!' : ''),
    op && `<${op}>`,
    node.kind === 'type' ? node.value : node.name,
  ];
  words.push(node.module && `from ${node.module}`, node.modifiers.length > 0 && `[${node.modifiers}]`);
  const inner = node.children.map((child) => (child.role ? `${child.role}=` : '') + outline(child));
  return words.filter(Boolean).join(' ') + (inner.length > 0 ? `(${inner.join(', ')})` : '');
}

const CASES = {
  'a.ts': [
    ["import D, { a as b } from './m.js';", 'import <default> D from ./m.js', 'import <a> b from ./m.js'],
    ["export * from 'm'; export { a as b } from 'm';", 'export * from m', 'export <a> b from m'],
    ['export { a as b };', 'export b(value=name a)'],
    ['@C() export default class A {}', 'class <class> A [export,default](annotation=annotation C'],
    [
      'interface I extends J { a?: T }',
      '<interface> I(base=type J, body=block(assign! [optional](target=name a, type=type T',
    ],
    [
      'class A { constructor(private s: S, ...r) {} }',
      '[constructor](parameter=parameter s [private,property]',
      'r [rest]',
    ],
    ['a: for (const k in o) do continue a; while (b)', 'block a(loop! <in>', 'loop <do>(body=continue a'],
    ['switch (a) { case 1: }', 'switch [breakable](value=name a, case [fallthrough]'],
    ['f<A, B<C, D>>(1)', 'call f(callee=name f, type=type A, type=type B<C, D>, argument=number)'],
    ['await a.b<T>(x).c', 'await(value=member c(object=call b(callee=member b(object=name a), type=type T'],
    ['!await f<T>()', 'unary(value=await(value=call f(callee=name f, type=type T)))'],
    ['1 + f<T>()', 'binary(left=number, right=call f(callee=name f, type=type T))'],
    ['await a.sql<B[]>`c`', 'await(value=call sql(callee=member sql(object=name a), argument=string'],
    ['(await f)<T>()', 'call(callee=await(value=name f), type=type T)'],
  ],
  'a.py': [
    ['import a.b\nfrom ..c import *', 'import a from a.b', 'import * from ..c'],
    ['def f(a, *r, k, **o):\n  nonlocal n', 'r [rest]', 'k [keyword]', 'o [keywords]', 'global <nonlocal>(name n)'],
    ['match v:\n  case P(x=a) if a: pass\n  case _: pass', 'value=name! a)), guard=name a', 'case(block'],
    ['try: a\nexcept E: b\nelse: c', 'else=block(name c)'],
  ],
  'a.java': [
    ['package a.b; import static c.D.*;', 'namespace a.b', 'import * from c.D [static]'],
    [
      'enum E implements I, J { A }',
      '<enum> E(base=type I, base=type J, body=block(assign! [static,const](target=name A',
    ],
    ['class A { boolean b = x instanceof F f; }', 'right=cast(type=type F, value=name! f)'],
    ['class A { { switch (a) { case 1 -> b(); } } }', 'case(condition=number'],
  ],
  'a.go': [
    ['package a\nimport . "b/v2"', 'namespace a', 'import * from b/v2'],
    ['type S struct { B; a int `json:"a"` }', '<struct> S(base=type B', 'type=type int, annotation=annotation tag'],
    ['func f() { switch v := x.(type) { case int: fallthrough\ndefault: } }', 'target=name v', 'case [fallthrough]'],
  ],
  'a.rs': [
    ['pub use a::*; mod m;', 'import * from a [pub]', 'namespace <file> m'],
    ['impl<X> T for a::S<X> {}', 'class <impl> S(base=type T'],
    [
      "fn f() { 'o: loop { match v { Some(x) if x => break 'o, None => 1 } } }",
      'block o(loop',
      'name! x), guard=name x, break o',
      'condition=name None',
    ],
  ],
  'a.kt': [
    ['package a.b\nclass A(val s: S) : B(), I', 'namespace a.b', 's [val,property]', 'base=type B, base=type I'],
    [
      'fun S.f(vararg r: Int) {\n  o@ while (a) {\n    break@o\n  }\n}',
      'object=parameter this(type=type S)',
      'r [rest]',
      'break o',
    ],
  ],
  'a.cpp': [
    [
      'void f() { switch (a) { case 1: b;\n#if X\nc;\ncase 2: d;\n#endif\ne; } }',
      'number, name b, name c), case [fallthrough](condition=number, name d, name e)',
    ],
    ['#include <a/b.h>\nusing namespace c::d;', 'import from a/b.h [system]', 'import * from c.d'],
    ['typedef struct { int a; } S;', 'class <struct> S(body=block(assign!(type=type int, target=name a'],
    [
      'void A::f(int a = 1) {}',
      'object=parameter this(type=type A), parameter=parameter a(type=type int, value=number)',
    ],
  ],
  'a.cs': [
    ['using A.B; namespace N;', 'import * from A.B', 'namespace N'],
    [
      'class A(int p) : B(p), I { S P { get; } }',
      'base=type B, base=type I',
      'assign!(type=type S, target=name P, body=function [get])',
    ],
    ['var s = a switch { F f when b => 1, _ => T(out var v) };', 'value=name! f), guard=name b', 'value=name! v'],
  ],
  'a.php': [
    ['<?php namespace A\\B; use C\\{D as E};', 'namespace A.B', 'import E from C.D'],
    ['<?php class A { use T; function __construct(private S $s) {} }', 'base=type T', '$s [private,property]'],
    ['<?php $f = function () use ($a) { global $g; };', 'capture=name $a', 'global <global>(name $g)'],
  ],
  'a.rb': [
    [
      'class A::B\n  def self.f(*r, k:); end\nend',
      'class <class> B from A',
      'function f [static]',
      'r [rest]',
      'k [keyword]',
    ],
    ['begin; a; end while b', 'loop <do>'],
    ['case v\nin [A, b] if b then 1\nend', 'condition=list(name A, name! b), guard=name b'],
  ],
};

describe.each(Object.entries(CASES))('%s', (path, cases) => {
  test.each(cases.map(([code, ...parts]) => [code, parts]))('%s', async (code, parts) => {
    const program = await programOf(path, code);
    expect(program.errors).toEqual([]);
    for (const part of parts) expect(outline(program.root)).toContain(part);
  });
});

test.each([
  ['Map<String, List<a.B>>', 'Map(String, List(a.B))'],
  ['const std::vector<int> &', 'std.vector(int)'],
  ['User | null', 'User?'],
  ['?\\App\\User', 'App.User?'],
  ['Optional["User"]', 'Optional(User)'],
  ['map[string][]*pkg.T', 'map(string, [](pkg.T))'],
  ["&'a mut [u8]", '[](u8)'],
  ['(int, error)', '()(int, error)'],
  ["'a' | 'b'", "|('a', 'b')"],
])('reads the type %s', (text, expected) => {
  const show = (type) =>
    type.name +
    (type.arguments.length > 0 ? `(${type.arguments.map(show).join(', ')})` : '') +
    (type.nullable ? '?' : '');
  expect(show(parseType(text))).toBe(expected);
});
