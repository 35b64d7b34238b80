import { describe, expect, test } from '@jest/globals';
import { review } from './support.ts';

const SINK = "const { exec } = require('child_process');\nexports.list = (folder) => exec('ls ' + folder);\n";
const SERVICE = "const disk = require('./disk');\nexports.show = (name) => {\n  return disk.list(name);\n};\n";
const route = (argument, before = '') =>
  `const service = require('./service');\n${before}app.get('/', (req, res) => {\n  service.show(${argument});\n});\n`;
const APP = { 'disk.js': SINK, 'service.js': SERVICE, 'routes.js': route('req.query.name') };

describe('an audit', () => {
  test('reports a path once, at its sink, with every file in the evidence', async () => {
    const { places, findings } = await review({}, APP);
    expect(places).toEqual(['disk.js:2 CRITICAL']);
    expect(findings[0].message).toContain('`req.query.name` (request data in routes.js)');
    expect(findings[0].evidence.flow.map(({ file, line }) => `${file ?? ''}:${line}`)).toEqual([
      'routes.js:3',
      'service.js:3',
      ':2',
    ]);
  });

  test('judges a parameter by its callers', async () => {
    expect((await review({}, { ...APP, 'routes.js': route("'notes'") })).places).toEqual([]);
    expect((await review({}, { 'disk.js': SINK })).places).toEqual(['disk.js:2 HIGH']);
  });

  test.each([
    [
      'Java, through an interface and an injected field',
      {
        'src/a/Api.java':
          'package a;\nclass Api {\n  private final Notes notes;\n  @PostMapping("/") void find(@RequestBody Filter filter) { notes.find(filter); }\n}',
        'src/a/Filter.java':
          'package a;\npublic class Filter {\n  private String title;\n  private int page;\n  public String getTitle() { return title; }\n  public int getPage() { return page; }\n}',
        'src/a/Notes.java': 'package a;\npublic interface Notes { void find(Filter filter); }',
        'src/a/SqlNotes.java':
          'package a;\npublic class SqlNotes implements Notes {\n  JdbcTemplate jdbc;\n  public void find(Filter filter) {\n    jdbc.query("SELECT * FROM t OFFSET " + filter.getPage());\n    jdbc.query("SELECT * FROM t WHERE a = " + filter.getTitle());\n  }\n}',
      },
      'src/a/SqlNotes.java:6',
    ],
    [
      'Go, through a result and a method',
      {
        'go.mod': 'module example.com/a\n',
        'web/web.go':
          'package web\nimport ("net/http"; "example.com/a/store")\nfunc names(r *http.Request) (string, string, error) { return "t", r.FormValue("a"), nil }\nfunc Find(s *store.Store, r *http.Request) {\n  table, name, err := names(r)\n  s.Count(table)\n  s.Find(name)\n}',
        'store/store.go':
          'package store\nimport "database/sql"\ntype Store struct { db *sql.DB }\nfunc (s *Store) Count(table string) { s.db.Query("SELECT 1 FROM " + table) }\nfunc (s *Store) Find(name string) { s.db.Query("SELECT * FROM t WHERE a = " + name) }',
      },
      'store/store.go:5',
    ],
    [
      'Python, through an object and a keyword',
      {
        'app/api.py':
          "from flask import request\nfrom app.jobs import Job\ndef run():\n    Job(tool='ls', folder=request.args['a']).start()\n",
        'app/jobs.py':
          "import os\nclass Job:\n    def __init__(self, folder, tool):\n        self.folder = folder\n        self.tool = tool\n    def start(self):\n        os.system(self.tool + ' -l')\n        os.system('ls ' + self.folder)\n",
      },
      'app/jobs.py:8',
    ],
    [
      'TypeScript, through a callback and an imported client',
      {
        'db.ts': "import { Pool } from 'pg';\nexport const store = new Pool();\n",
        'each.ts': 'export function withName(request, use) {\n  use(request.query.name);\n}\n',
        'api.ts':
          "import { store } from './db';\nimport { withName } from './each';\napp.get('/', (a) => {\n  withName(a, (name) => store.query(name));\n});\n",
      },
      'api.ts:4',
    ],
  ])('follows %s', async (_, files, place) => {
    expect((await review({}, files)).places).toEqual([`${place} CRITICAL`]);
  });

  test.each([
    ['a test', 'exports.ok = (it) => /^\\w+$/.test(it);', 'if (!ok(req.query.a)) return;'],
    [
      'a function that throws',
      "exports.ok = (it) => { if (!['a', 'b'].includes(it)) throw new Error(); };",
      'ok(req.query.a);',
    ],
    [
      'a check of one field',
      'exports.ok = (it) => { if (!/^\\d+$/.test(it.a)) throw new Error(); };',
      'ok(req.query);',
    ],
    [
      'a flag',
      "exports.ok = (it) => { let found = false; if (it === 'a') found = true; return found; };",
      'if (!ok(req.query.a)) return;',
    ],
  ])('reads %s in another file', async (_, helper, use) => {
    const code = (line) =>
      `const { ok } = require('./ok');\napp.get('/', (req, res) => {\n${line}\neval(req.query.a);\n});`;
    expect((await review({}, { 'ok.js': helper, 'a.js': code(use) })).places).toEqual([]);
    expect((await review({}, { 'ok.js': helper, 'a.js': code('') })).places).toEqual(['a.js:4 CRITICAL']);
  });

  test('takes no function for a validator because of its name', async () => {
    const files = {
      'ok.js': "exports.isValid = (it) => typeof it === 'string' && it.length < 99;",
      'a.js':
        "const { isValid } = require('./ok');\napp.get('/', (req, res) => isValid(req.query.a) && eval(req.query.a));",
    };
    expect((await review({}, files)).places).toEqual(['a.js:2 CRITICAL']);
  });
});

describe('a change', () => {
  const SAFE = { ...APP, 'routes.js': route("'notes'") };

  test('that passes request data to an old sink is reported at the call', async () => {
    expect((await review(SAFE, { 'routes.js': APP['routes.js'] })).places).toEqual(['routes.js:3 CRITICAL']);
  });

  test('that joins an old source to an old sink is reported where it does', async () => {
    const before = { ...APP, 'service.js': SERVICE.replace('list(name)', "list('notes')") };
    expect((await review(before, { 'service.js': SERVICE })).places).toEqual(['service.js:3 CRITICAL']);
  });

  test('that adds a sink behind an old source is reported at the sink', async () => {
    const before = { ...APP, 'disk.js': SINK.replace(' + folder', '') };
    expect((await review(before, { 'disk.js': SINK })).places).toEqual(['disk.js:2 CRITICAL']);
  });

  test('that adds a whole path is reported once', async () => {
    expect((await review({ 'other.js': '' }, APP)).places).toEqual(['disk.js:2 CRITICAL']);
  });

  test('that adds a second caller of a faulty sink is reported at that caller alone', async () => {
    const second = `${APP['routes.js']}app.post('/', (req, res) => service.show(req.query.name));\n`;
    expect((await review(APP, { 'routes.js': second })).places).toEqual(['routes.js:5 CRITICAL']);
  });

  test.each([
    ['renames', { 'service.js': SERVICE.replaceAll('name', 'title') }],
    ['adds a step to', { 'service.js': SERVICE.replace('  return', '  name = name.trim();\n  return') }],
    ['re-indents', { 'routes.js': APP['routes.js'].replace('  service', '    service') }],
    ['shifts', { 'disk.js': `// Lists.\n${SINK}`, 'routes.js': APP['routes.js'].replaceAll('req', 'request') }],
  ])('that only %s an old path is not reported', async (_, files) => {
    expect((await review(APP, files)).places).toEqual([]);
  });

  test('that removes a check between an unchanged source and sink is reported at the removal', async () => {
    const checked = SERVICE.replace('  return', '  if (!/^\\w+$/.test(name)) throw new Error();\n  return');
    const { places } = await review({ ...APP, 'service.js': checked }, { 'service.js': SERVICE });
    expect(places).toEqual(['service.js:3 CRITICAL']);
  });

  test.each([
    [
      'sanitiser',
      "exports.tidy = (it) => {\n  return it.replace(/\\W/g, '');\n};",
      'exports.tidy = (it) => {\n  return it.trim();\n};',
    ],
    [
      'schema',
      "import { z } from 'zod';\nexport const Name = z.enum(['a']);",
      "import { z } from 'zod';\nexport const Name = z.string();",
    ],
    [
      'schema of a CommonJS module',
      "const { z } = require('zod');\nexports.Name = z.enum(['a']);",
      "const { z } = require('zod');\nexports.Name = z.string();",
    ],
  ])('that weakens a %s is reported there', async (kind, strong, weak) => {
    const use = kind.startsWith('schema') ? 'Name.parse(req.query.name)' : 'tidy(req.query.name)';
    const before = {
      ...APP,
      'tidy.js': strong,
      'routes.js': route(use, "const { tidy, Name } = require('./tidy');\n"),
    };
    expect((await review({}, before)).places).toEqual([]);
    expect((await review(before, { 'tidy.js': weak })).places).toEqual(['tidy.js:2 CRITICAL']);
  });
});

test('an edit beside several old paths from the same source to one sink reports none of them', async () => {
  const routes = (version: string) =>
    `const service = require('./service');\nconst VERSION = '${version}';\n` +
    ['show', 'print']
      .map((name) => `app.get('/${name}', (req, res) => {\n  service.${name}(req.query.name, VERSION);\n});\n`)
      .join('');
  const service = `${SERVICE}exports.print = (name) => disk.list(name);\n`;
  const repository = { ...APP, 'service.js': service, 'routes.js': routes('1') };
  expect((await review(repository, { 'routes.js': routes('2') })).places).toEqual([]);
});

test("a test's data is followed into its own functions, and not into the code that it tests", async () => {
  const own = "const { exec } = require('child_process');\nfunction run(line) { exec(line); }\nit('runs', () => {});\n";
  const written = { 'a.test.js': `${own}app.get('/', (req) => run(req.query.c));\n${route('req.query.name')}` };
  const { places } = await review({ 'disk.js': SINK, 'service.js': SERVICE }, written);
  expect(places).toEqual(['a.test.js:2 HIGH']);
});
