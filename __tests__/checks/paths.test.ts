import { expect, test } from '@jest/globals';
import { matchesIn } from './setup.ts';

// Faults that only scopes, types or the control-flow graph can tell from sound code.
test.each([
  [
    'an inner variable hides the null one',
    'a.js',
    'function f(a) { if (a === null) { const a = g(); return a.b; } }',
    [],
  ],
  [
    'a null test falls through to a use',
    'a.js',
    'function f(a) { if (a !== null) return; a.b(); }',
    ['1 null-dereference'],
  ],
  [
    'a loop sets what was null',
    'A.java',
    'class A { void f() { B p = null; for (B b : l) { if (b.late) p.go(); p = b; } } }',
    [],
  ],
  ['a closure sets what was null', 'a.js', 'function f() { let a = null; each((b) => { a = b; }); return a.c; }', []],
  [
    'a request has no such parameter',
    'A.java',
    'class A { int f(HttpServletRequest r) { return r.getParameter("a").length(); } }',
    ['1 null-dereference'],
  ],
  [
    'another class has a getParameter',
    'A.java',
    'class A { B f(Property p) { return p.getParameter("a").orElse(b); } }',
    [],
  ],
  [
    'an aliased import opens a file',
    'a.py',
    'from io import open as o\ndef f(p):\n  h = o(p)\n  return h.read()',
    ['3 resource-leak'],
  ],
  ['a parameter hides `open`', 'a.py', 'def f(open):\n  h = open()\n  return h.read()', []],
  [
    'a return runs the finally',
    'A.java',
    'class A { int f() { l.lock(); try { if (a) return 1; } finally { l.unlock(); } return 0; } }',
    [],
  ],
  [
    'a goto leads to the free',
    'a.c',
    'int f() { char *p = malloc(1); if (!p) return 1; if (g()) goto out; h(); out: free(p); return 0; }',
    [],
  ],
  [
    'a branch that frees also leaves',
    'a.c',
    'void f(T *p) { if (p->a) { free(p); goto out; } p->b = 1; out: g(); }',
    [],
  ],
  [
    'the step of a loop reads what it freed',
    'a.c',
    'void f(T *p) { for (; p; p = p->next) { free(p); } }',
    ['1 use-after-free'],
  ],
  [
    'both branches overwrite an error',
    'a.go',
    'func f() error { err := a(); if c { err = b() } else { err = d() }; return err }',
    ['1 unchecked-error'],
  ],
  ['one branch overwrites an error', 'a.go', 'func f() error { err := a(); if c { err = b() }; return err }', []],
  ['a bare return reads an error', 'a.go', 'func f() (n int, err error) { err = a(); return }', []],
  ['a constant is past the end', 'a.c', 'void f() { char b[8]; int n = 4 * 2; b[n] = 0; }', ['1 buffer-overflow']],
  ['structs in a slice have the same keys', 'a.go', 'var m = []M{{Role: "a"}, {Role: "b"}}', []],
])('%s', async (_title, path, code, expected) => {
  expect(await matchesIn({ [path]: [code, code] })).toEqual(expected);
});
