import { describe, expect, test } from '@jest/globals';
import { fileFromTexts } from '../../src/change/hunks.ts';
import { projectsOf } from '../../src/project/index.ts';
import { describeChange } from '../../src/walkthrough/index.ts';

/** A file is its text, which the change leaves alone, or its two versions. */
type Files = Record<string, string | [string | null, string | null]>;

async function told(kind: string, all: Files) {
  const entries = Object.entries(all);
  const files = entries.flatMap(([path, text]) => (Array.isArray(text) ? fileFromTexts(path, ...text) : []));
  const texts = Object.fromEntries(entries.filter(([, text]) => !Array.isArray(text))) as Record<string, string>;
  const { changes = [] } = await describeChange(files, await projectsOf({ files, tree: { kind: 'texts', texts } }));
  return changes.filter((item) => item.kind === kind).map(({ file, line, text }) => `${file}:${line} ${text}`);
}

const edit = (text: string, from: string, to: string): [string, string] => [text, text.replace(from, to)];

describe('routes', () => {
  const app = (...routes: string[]) => `const app = require('express')();\n${routes.join('\n')}\n`;
  const [list, purge] = ["app.get('/notes', requireUser, list);", "app.post('/purge', requireAdmin, purge);"];

  test('a lost guard comes before added and removed routes', async () => {
    const after = app(purge.replace('requireAdmin, ', ''), "app.put('/a', json, requireUser, a);", "app.put('/b', b);");
    expect(await told('route', { 'app.js': [app(list, purge), after] })).toEqual([
      'app.js:2 Changes `POST /purge`: no longer behind `requireAdmin`',
      'app.js:3 Adds `PUT /a`, behind `requireUser`',
      'app.js:4 Adds `PUT /b`, with no middleware of its own',
      'app.js:2 Removes `GET /notes`',
    ]);
  });

  test('a view that loses its decorator, though its route is declared elsewhere', async () => {
    const view = '@login_required\ndef notes(request):\n    pass\n';
    expect(await told('route', { 'views.py': edit(view, '@login_required\n', '') })).toEqual([
      'views.py:1 Changes `notes`: no longer behind `login_required`',
    ]);
  });

  test('one that moves to another file is no news', async () => {
    expect(await told('route', { 'a.js': [app(list, purge), app(list)], 'b.js': [null, app(purge)] })).toEqual([]);
  });
});

describe('signatures', () => {
  test('callers are counted in other files only', async () => {
    const files: Files = {
      'price.js': edit('export function price(item) {}\nprice(1);\nfunction inner(a) {}\n', 'item', 'item, tax'),
      'cart.js': "import { price } from './price.js';\nprice(1);\nprice(2);\n",
      'other.js': 'function price() {}\nprice();\n',
    };
    expect(await told('signature', files)).toEqual(['price.js:1 `price` now takes `tax` (2 callers elsewhere)']);
  });

  test.each([
    ['a.go', 'package a\nfunc Sum(n []int) int {}\n', '[]int', '...int', '`Sum` now takes `n` as `...int`'],
    ['a.py', 'def total(a, b=1): pass\n', 'b=1', 'b', '`total` now requires `b`'],
    ['a.py', 'def total(a, b): pass\n', 'a, b', 'b, a', '`total` takes its parameters in another order'],
    ['A.java', 'public class A { public int f() {} }', 'int', 'long', '`A.f` now returns `long`'],
    ['a.ts', 'export interface A { a: string }', 'a:', 'b:', '`A` gains `b`, loses `a`'],
    ['a.ts', 'export function a() {}\nexport function b() {}\n', 'export function b() {}\n', '', 'Removes `b`'],
    ['a.ts', 'export interface A { a: string }', '{ a: string }', 'extends B {}', '`A` now derives from `B`'],
    ['a.ts', 'export interface A { a: string }', 'interface A { a: string }', 'type A = B', '`A` now stands for `B`'],
    ['a.js', 'function f(a) {}\nmodule.exports = { f };', '(a)', '(a, b)', '`f` now takes `b`'],
    ['a.py', 'def old(a):\n  return a.first_name + a.middle_name + a.last_name', 'old', 'new', '`new` was named `old`'],
    ['a.js', 'export function Row(props) {}', 'props', '{ id }', undefined],
    ['a.js', 'function inner(a) {}\n', '(a)', '(a, b)', undefined],
    ['a.py', 'def _inner(a): pass\n', '(a)', '(a, b)', undefined],
    ['a.py', 'def total(a): pass\n', '(a)', '(a: int)', undefined],
    ['a.rb', 'class A\n  private\n  def f(a); end\nend\n', '(a)', '(a, b)', undefined],
  ])('%s: %j', async (path, text, from, to, statement) => {
    const items = await told('signature', { [path]: edit(text, from, to) });
    expect(items.map((item) => item.replace(/^\S+ /, ''))).toEqual(statement ? [statement] : []);
  });
});

test.each([
  [
    'migrations/2.sql',
    'ALTER TABLE a ADD b int, DROP c;\nCREATE INDEX i ON a (b);',
    'Drops `a.c`; adds `a.b`; indexes `a`',
  ],
  ['migrations/2.sql', 'CREATE TABLE n (a int);\nDROP TABLE t;\nALTER TABLE n RENAME TO t;', 'Rebuilds `t`'],
  ['a/migrations/0002_b.py', "[migrations.RenameField('note', old_name='a', new_name='b')]", 'Renames `note.a → b`'],
  ['migrations/2.sql', 'ALTER TABLE a DROP COLUMN key, DROP KEY b;', 'Drops `a.key`'],
  ['db/migrate/2_a.rb', 'def up\n  create_table :a\nend\ndef down\n  drop_table :a\nend', 'Creates `a`'],
])('the migration %s: %j', async (path, text, statement) => {
  expect(await told('migration', { [path]: [null, text] })).toEqual([expect.stringContaining(` ${statement}`)]);
});

test('an edit of a migration that may have run is told', async () => {
  expect(await told('migration', { 'migrations/1.sql': edit('ALTER TABLE a ADD b int;', 'b int', 'c int') })).toEqual([
    'migrations/1.sql:1 Edits an existing migration, which now adds `a.c`',
  ]);
});

describe('dependencies', () => {
  test('new ones come first, then breaking releases', async () => {
    const manifest = (dependencies: object) => JSON.stringify({ version: '1.0.0', dependencies }, null, 2);
    const sides: [string, string] = [
      manifest({ a: '^1.0.0', b: '^1.0.0', c: '1' }),
      manifest({ a: '^1.1.0', b: '^2.0.0', d: '1' }),
    ];
    expect(await told('dependency', { 'package.json': sides })).toEqual([
      'package.json:6 Adds `d` `1`',
      'package.json:5 `b` `^1.0.0` → `^2.0.0`',
      'package.json:6 Removes `c`',
      'package.json:4 `a` `^1.0.0` → `^1.1.0`',
    ]);
  });

  test.each([
    ['requirements.txt', 'lib[x]==1.0 ; python_version > "3"', 'lib'],
    ['pyproject.toml', '[project]\ndependencies = ["lib==1.0"]', 'lib'],
    ['Cargo.toml', '[dev-dependencies]\nlib = { version = "1.0", features = ["a"] }', 'lib'],
    ['go.mod', 'require (\n\texample.com/lib v1.0.0\n\texample.com/b v1.0.0 // indirect\n)', 'example.com/lib'],
    ['Gemfile', 'gem "lib", "1.0", require: false', 'lib'],
    ['build.gradle', "implementation 'org:lib:1.0'", 'org:lib'],
    [
      'pom.xml',
      '<dependency><groupId>org</groupId><artifactId>lib</artifactId><version>1.0</version></dependency>',
      'org:lib',
    ],
    ['a.csproj', '<PackageReference Include="Lib" Version="1.0" />', 'Lib'],
    ['.github/workflows/a.yml', 'steps:\n  - uses: org/lib@v1.0', 'org/lib'],
  ])('%s', async (path, text, name) => {
    const items = await told('dependency', { [path]: [text, text.replaceAll('1.0', '2.0')] });
    expect(items).toEqual([expect.stringMatching(new RegExp(` \`${name}\` \`v?1[.0]+\` → \`v?2[.0]+\`$`))]);
  });
});

test('environment variables that are new or gone, but not those that move, are set or stand in a comment', async () => {
  const files: Files = {
    'a.js': ['use(process.env.OLD, process.env.MOVED);\n', "process.env.SET = '1';\n// process.env.NOTE\n"],
    'b.py': [null, "use(os.environ['MOVED'], os.getenv('NEW'))\n"],
  };
  expect(await told('environment', files)).toEqual([
    'a.js:1 `a.js` no longer reads `OLD`',
    'b.py:1 `b.py` now reads `NEW`',
  ]);
});

test("a workflow's permissions", async () => {
  const before = 'permissions:\n  issues: write\njobs:\n  build:\n    permissions:\n      contents: read\n';
  const after = 'permissions: {}\njobs:\n  build:\n    permissions:\n      contents: write\n';
  expect(await told('permission', { '.github/workflows/a.yml': [before, after] })).toEqual([
    '.github/workflows/a.yml:1 The workflow now has `permissions: {}`',
    '.github/workflows/a.yml:5 The job `build` now has `contents: write`',
    '.github/workflows/a.yml:1 The workflow no longer asks for `issues: write`',
  ]);
});

describe('tests', () => {
  const [adds, halves] = [
    "it('adds', () => expect(add()).toBe(1));\n",
    "it('halves', () => expect(half()).toBe(2));\n",
  ];

  test('skipped and removed', async () => {
    expect(await told('test', { 'a.test.js': [adds + halves, adds.replace('it(', 'it.skip(')] })).toEqual([
      'a.test.js:1 Skips `adds`',
      'a.test.js:1 Removes `halves`',
    ]);
  });

  test('one that is commented out is removed', async () => {
    expect(await told('test', { 'a.test.js': [adds, `// ${adds}`] })).toEqual(['a.test.js:1 Removes `adds`']);
  });

  test('one that is renamed or moved is not removed', async () => {
    expect(
      await told('test', { 'a.test.js': [adds + halves, adds.replace('adds', 'sums')], 'b.test.js': [null, halves] }),
    ).toEqual([]);
  });

  test('a new branch that no test mentions', async () => {
    const code = 'def parse_date(a):\n    if a: b()\ndef parse_time(a):\n    if a: b()\ndef plain(a):\n    b()\n';
    const files: Files = { 'dates.py': [null, code] };
    expect(await told('untested', files)).toEqual([]);
    expect(await told('untested', { ...files, 'tests/test_a.py': 'class TestParseDate: pass' })).toEqual([
      'dates.py:3 No test mentions `parse_time`',
    ]);
  });
});

describe('where to start, and what to skim', () => {
  const total = 'export function total(items) {\n  for (const item of items) if (item) add(item);\n}\n';

  test('new logic outweighs a longer list, and code that only moved', async () => {
    const files: Files = {
      'a.js': [total, ''],
      'b.js': [null, total],
      'list.js': [null, `export const list = [\n${'1,\n'.repeat(50)}];\n`],
      'pay.js': [null, 'export function pay(a) {\n  if (a) send(a);\n}\n'],
    };
    expect(await told('start', files)).toEqual(['pay.js:1 `pay` (a new file of 3 lines)']);
    expect(await told('skim', files)).toEqual(['b.js:1 Moved unchanged from `a.js`: `total`']);
  });

  test('layout, a rename and a lock file', async () => {
    const files: Files = {
      'a.js': ["run('a', 1)\n", '// Why.\nrun(\n  "a",\n  1,\n);\n'],
      'b.js': edit(total, 'total', 'sum'),
      'c.js': edit('total([]);\n', 'total', 'sum'),
      'yarn.lock': ['a\n', 'b\n'],
    };
    expect(await told('skim', files)).toEqual([
      'a.js:1 Only layout or comments',
      'b.js:1 Only renames `total` to `sum`',
      'c.js:1 Only renames `total` to `sum`',
      'yarn.lock:1 Generated',
    ]);
  });

  test.each([
    ['a.py', 'if a:\n    b()\n    c()\n', '    c()', 'c()'],
    ['a.js', "run('rm -r /tmp/a');\n", '/tmp', '/ tmp'],
    ['a.js', 'if (isAdmin(user)) run();\n', 'isAdmin', 'isUser'],
    ['a.rb', "puts 'a\\n'\n", "'a\\n'", '"a\\n"'],
    ['a.js', 'x = (a + b) * c;\n', '(a + b)', 'a + b'],
    ['a.js', 'run();\n', 'run', '// @generated\nother'],
  ])('%s: %j is not offered for skimming', async (path, text, from, to) => {
    expect(await told('skim', { [path]: edit(text, from, to) })).toEqual([]);
  });
});
