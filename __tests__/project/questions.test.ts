import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as project from '../../src/project/index.ts';
import { textOf } from '../../src/syntax/nodes.ts';
import { type Files, classIn, firstModule, functionIn, lastCall, marked, placeOf, projectOf } from './support.ts';

const callers = async (files: Files) => project.callersOf(functionIn(await firstModule(files), 'run'));
const names = ({ items }: project.Found<project.Definition>) => items.map(({ name }) => name).sort();
const code = (site?: project.Site) => site && textOf(site.module.program, site.node);

describe('callers', () => {
  const RUN = 'export function run() {}';
  const CLASS = 'export class S { run() {} }';

  test.each<[string, Files]>([
    [
      'under other names',
      {
        'a.js': RUN,
        'b.js': "export { run as go } from './a'",
        'c.js': "import { go as start } from './b'\nstart() // here",
        'd.js': 'function run() {}\nrun()',
      },
    ],
    [
      'of a default export',
      { 'jobs.js': 'export default function run() {}', 'b.js': "import x from './jobs'\nx() // here" },
    ],
    [
      'by require',
      {
        'a.js': 'function run() {}\nmodule.exports = { run }',
        'b.js': "const { run: go } = require('./a')\ngo() // here",
      },
    ],
    ['of what is not exported', { 'a.js': "import 'x'\nfunction run() {}\nrun() // here", 'b.js': 'unknown().run()' }],
    [
      "beside a library's method",
      {
        'a.ts': CLASS,
        'b.ts':
          "import { S } from './a'; import { Task } from 't'\nconst f = (s: S) => s.run() // here\nconst g = (t: Task) => t.run()",
      },
    ],
    [
      'of one overload',
      { 'A.java': 'class A { void run(int a) {} void run() {}\nvoid f() { run(1); } // here\nvoid g() { run(); } }' },
    ],
    ['by a Python alias', { 'a.py': 'def run(): pass', 'b.py': 'from a import run as go\ngo() # here' }],
  ])('are all known %s', async (_name, files) => {
    const { items, complete } = await callers(files);
    expect([items.map(placeOf).sort(), complete]).toEqual([marked(files), true]);
  });

  test.each<[string, Files]>([
    ['it is passed as a value', { 'a.js': RUN, 'b.js': "import { run } from './a'; app.get('/', run)" }],
    ['its whole module is passed on', { 'jobs.js': RUN, 'b.js': "import * as jobs from './jobs'; register(jobs)" }],
    ['an unknown object has its name', { 'a.js': CLASS, 'b.js': 'export const f = (x) => x.run()' }],
    ['an import cannot be resolved', { 'a.js': RUN, 'b.js': "import { run } from './generated'; run()" }],
    ['it is picked from an unknown object', { 'a.js': CLASS, 'b.js': 'export const f = ({ run }) => run()' }],
    ['its class calls methods by a computed name', { 'a.js': 'export class S { run() {} on(name) { this[name]() } }' }],
    ["it is a library's handler", { 'a.js': "import socket from 's'; socket.run = function () {}" }],
    ['it is annotated', { 'a.py': '@app.route("/")\ndef run(): pass' }],
    ["it may override a library's method", { 'A.java': 'class A extends Thread { public void run() {} }' }],
    ['it is named in a string', { 'a.rb': 'class A\n  before :run\n  def run; 1 end\nend' }],
    ['a template names it', { 'a.rb': 'def run(a) a end', 'a.html.erb': '<%= run(1) %>' }],
    ['a file is too large', { 'a.js': RUN, 'b.js': '//\n'.repeat(200_000) }],
    ['a file that names it is broken', { 'a.js': RUN, 'b.js': "import { run } from './a'; ) run ( ] => {" }],
  ])('are not all known where %s', async (_name, files) => {
    expect((await callers(files)).complete).toBe(false);
  });

  test('are cut short among thousands, nearest first', async () => {
    const far = Array.from({ length: 3000 }, (_, at) => [`far/${at}.js`, `import { run } from '../lib/a'; run(${at})`]);
    const { items, complete, cutShort } = await callers({
      'lib/a.js': RUN,
      'lib/z.js': "import { run } from './a'; run()",
      ...Object.fromEntries(far),
    });
    expect([items.length, items[0]!.module.path, complete, cutShort]).toEqual([39, 'lib/z.js', false, true]);
  });

  test('are cut short among thousands in one file', async () => {
    const { items, cutShort } = await callers({ 'a.js': `${RUN}${'run();'.repeat(2000)}` });
    expect([items.length, cutShort]).toEqual([500, true]);
  });

  test('of a constructor are the constructions', async () => {
    const files = { 'a.py': 'class A:\n  def __init__(self, x): pass', 'b.py': 'import a\na.A(1) # here' };
    const { items, complete } = project.callersOf(functionIn(await firstModule(files), '__init__'));
    expect([items.map(placeOf), complete]).toEqual([marked(files), true]);
  });
});

test('a class has members, bases and implementations in other files', async () => {
  const module = await firstModule({
    'p/B.java': 'package p; class B extends A { int size; void grow() {} }',
    'p/A.java': 'package p; class A extends Thread { void stop() {} }',
    'p/C.java': 'package p; class C extends B {}',
    'p/D.java': 'package p; class D extends C { B other; }',
  });
  const cls = classIn(module, 'B');
  expect(names(project.membersOf(cls))).toEqual(['grow', 'size', 'stop']);
  expect(project.membersOf(cls).complete).toBe(false);
  expect(names(project.basesOf(cls))).toEqual(['A']);
  expect(project.outsideBasesOf(cls).map(code)).toEqual(['Thread']);
  expect(names(project.implementationsOf(cls))).toEqual(['C', 'D']);
  expect(project.ownerOf(project.memberOf(cls, 'stop')!)?.name).toBe('A');
});

test('a value leads to where it was made and to its declared type', async () => {
  const module = await firstModule({
    'a.ts': "import { db, http, Base } from './b'; class A extends Base { f() { use(db, http, this.log) } }",
    'b.ts': "export const db = new Pool(); export { default as http } from 'axios'; export class Base { log: Logger }",
  });
  const [db, http, log] = lastCall(module, 'use').children.slice(1);
  expect(code(project.valueOf(module, db!))).toBe('new Pool()');
  expect(project.valueOf(module, http!)?.node.module).toBe('axios');
  expect(project.declaredTypeOf(module, log!)?.node.value).toBe('Logger');
  expect(project.definitionOf(module, db!)).toMatchObject({ name: 'db', kind: 'variable', module: { path: 'b.ts' } });
});

test.each<[Files, string[], boolean]>([
  [
    {
      'a.js': "export * from './b'; export const { x, y: [z] } = o; export default 1",
      'b.js': 'export class B {}; export default 2',
    },
    ['B', 'default', 'x', 'z'],
    true,
  ],
  [{ 'a.js': "module.exports = { x, ...require('./b') }", 'b.js': 'exports.y = 1' }, ['x', 'y'], true],
  [{ 'a.js': "export * from 'lodash'; export const x = 1" }, ['x'], false],
  [{ 'a.js': 'exports.x = 1; exports[name] = 2' }, ['x'], false],
  [{ 'a.py': 'from b import *\nimport os\nx = 1', 'b.py': 'def y(): pass' }, ['os', 'x', 'y'], true],
])('the exports of %j', async (files, items, complete) => {
  const found = project.exportsOf(await firstModule(files));
  expect([found.items.sort(), found.complete]).toEqual([items, complete]);
});

test.each<[Files, string[]]>([
  [{ 'src/a.c': '#include "util/b.h"', 'include/util/b.h': '', 'other/b.h': '' }, ['include/util/b.h']],
  [{ 'a.rb': "require 'shop/b'\nrequire_relative 'c'", 'lib/shop/b.rb': '', 'c.rb': '' }, ['lib/shop/b.rb', 'c.rb']],
  [{ 'x/a.php': "<?php require __DIR__ . '/../b.php';", 'b.php': '' }, ['b.php']],
  [
    { 'a.go': 'package a\nimport "m/b"', 'go.mod': 'module m', 'b/x.go': '', 'b/y.go': '', 'b/c/z.go': '' },
    ['b/x.go', 'b/y.go'],
  ],
])('the files that %j loads', async (files, paths) => {
  const module = await firstModule(files);
  const nodes = [...module.program.all('import'), ...module.program.all('call')];
  expect(nodes.flatMap((node) => project.importedPaths(module, node))).toEqual(paths);
});

test('siblings share a folder, a language and a role', async () => {
  const paths = ['r/user.routes.ts', 'r/index.js', 'r/team.routes.ts', 'r/user.test.ts', 'r/x.py', 'r/inner/a.ts'];
  const module = await firstModule(Object.fromEntries(paths.map((path) => [path, ''])));
  expect(project.siblingsOf(module).map(({ path }) => path)).toEqual(['r/team.routes.ts', 'r/index.js']);
});

test('cycles of imports, bases and values end, and give the same answers in any order', async () => {
  const other = fc.nat(4).map((at) => `./m${at}`);
  const name = fc.constantFrom('a', 'b', 'C');
  const statement = fc.oneof(
    other.map((path) => `export * from '${path}';`),
    fc.tuple(name, name, other).map(([x, y, path]) => `export { ${x} as ${y} } from '${path}';`),
    fc.tuple(name, name).map(([x, y]) => `export const ${x} = one.${y}, k${x} = two.${y}().run();`),
    fc.tuple(name, name).map(([x, y]) => `export function ${x}() { return new one.${y}(two.${y}()); }`),
    name.map(
      (y) => `export class C extends two.${y} { constructor(p) { super(); this.p = p } run() { this.p.run() } }`,
    ),
  );
  const text = fc
    .tuple(other, other, fc.array(statement, { maxLength: 4 }))
    .map(([one, two, rest]) => `import * as one from '${one}'; import * as two from '${two}';\n${rest.join('\n')}`);
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 5, maxLength: 5 }), async (texts) => {
      const files = Object.fromEntries(texts.map((each, at) => [`m${at}.js`, each]));
      const answers = async (reversed: boolean) => {
        const head = await projectOf(files);
        const calls = Object.keys(files).flatMap((path) =>
          head
            .module(path)!
            .program.all('call')
            .map((node) => ({ module: head.module(path)!, node })),
        );
        const found = (reversed ? calls.toReversed() : calls).map(({ module, node }) =>
          project.targetsOf(module, node).items.map((fn) => [placeOf(fn), project.callersOf(fn).items.map(placeOf)]),
        );
        return reversed ? found.toReversed() : found;
      };
      expect(await answers(true)).toEqual(await answers(false));
    }),
    { numRuns: 60, seed: 1 },
  );
});

test('a name is found through an index of hundreds of files', async () => {
  const numbers = Array.from({ length: 600 }, (_, at) => at);
  const module = await firstModule({
    'a.js': "import { f599 } from './lib'; f599()",
    'lib/index.js': numbers.map((at) => `export * from './m${at}';`).join('\n'),
    ...Object.fromEntries(numbers.map((at) => [`lib/m${at}.js`, `export function f${at}() {}`])),
  });
  expect(project.targetsOf(module, lastCall(module, 'f599')).items.map(placeOf)).toEqual(['lib/m599.js:1']);
});

test('a chain of re-exports past the limit is unresolved, and breaks nothing', async () => {
  const chain = Array.from({ length: 1000 }, (_, at) => [`m${at}.js`, `export { run } from './m${at + 1}'`]);
  const module = await firstModule({
    'a.js': "import { run } from './m0'; run()",
    ...Object.fromEntries(chain),
    'm1000.js': 'export function run() {}',
  });
  expect(project.targetsOf(module, lastCall(module, 'run'))).toEqual({ items: [], complete: false });
});
