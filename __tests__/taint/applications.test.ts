import { separately } from '../../src/core/repeats.ts';
import { applyDismissals } from '../../src/github/dismissals.ts';
import { refOf, stateOf } from '../../src/github/tracking.ts';
import { withoutBaseline } from '../../src/review/baseline.ts';
import { reportOf } from '../../src/review/report.ts';
import { describe, expect, test } from '@jest/globals';
import { matches, review } from './support.ts';

const EXPORTED = 'exports.load = (line) => eval(line);\n';

describe("a public function's parameter", () => {
  test.each([
    ['nothing else', {}],
    ['a published package', { 'package.json': '{ "name": "load", "exports": "./load.js" }' }],
    ['an image for running its tests', { Dockerfile: 'FROM node\nCMD npm test\n' }],
    ['a sample application', { 'examples/shop/Procfile': 'web: node shop.js\n' }],
  ])('is a source beside %s', async (_, repository) => {
    expect((await review(repository, { 'load.js': EXPORTED })).places).toEqual(['load.js:1 HIGH']);
  });

  test.each([
    ['package.json', '{ "private": true }'],
    ['package.json', '{ "scripts": { "start": "node ." }, "dependencies": { "express": "5" } }'],
    ['docker/Dockerfile', 'FROM node\nEXPOSE 80\n'],
    ['site/manage.py', ''],
    ['Procfile', ''],
    ['setup/shop.service', ''],
    ['shop/templates/login.html', ''],
  ])('is none in an application: %s %s', async (path, text) => {
    expect((await review({ [path]: text }, { 'load.js': EXPORTED })).places).toEqual([]);
  });

  test('still counts there between the quotes of SQL', async () => {
    const code = "exports.find = (name) => db.query(`SELECT * FROM t WHERE a = '${name}'`);\n";
    expect((await review({ Procfile: '' }, { 'find.js': code })).places).toEqual(['find.js:1 HIGH']);
  });
});

test.each([
  ["box.innerHTML = button.getAttribute('data-help');", 0],
  ["$.get('/jobs', (page) => $('#jobs').html(page));", 0],
  ["box.innerHTML = '<b>' + button.getAttribute('data-user-name') + '</b>';", 1],
  ['box.innerHTML = heading.textContent;', 1],
  ["$.getJSON('/notes', (note) => $('#note').html('<p>' + note.text + '</p>'));", 1],
])("an application's page trusts its own markup only: %s", async (code, count) => {
  expect((await review({ Procfile: '' }, { 'page.js': code })).findings).toHaveLength(count);
});

test.each([
  ['res.redirect(req.headers.referer);', 'res.redirect(req.query.next);'],
  ['res.redirect(`https://${host}${req.originalUrl}`);', 'res.redirect(`https://${host}${req.query.next}`);'],
  ['fs.rmSync(req.file.path);', 'fs.rmSync(req.file.originalname);'],
  [
    'const to = new URL(site); to.search = req.query.q; res.redirect(to.toString());',
    'res.redirect(new URL(req.query.q, site).toString());',
  ],
  ['fs.rmSync(req.files[0].path);', 'fs.rmSync(req.body.file.path);'],
  ['fs.mkdirSync(req.body.folder);', "fs.mkdirSync('uploads/' + req.body.folder);"],
  ['fs.statSync(root + req.query.name);', 'fs.readFileSync(root + req.query.name);'],
  ['res.send(`Invalid name ${req.body.name}`);', 'res.send(`<p>Invalid name ${req.body.name}</p>`);'],
  ['fs.readFileSync(feed.getPath(req.query.id));', 'fs.readFileSync(root + req.query.id);'],
])('an application may %s but not %s', async (...bodies) => {
  const count = async (body) => {
    const code = `const fs = require('fs');\napp.post('/', (req, res) => {\n${body}\n});\n`;
    return (await review({ Procfile: '' }, { 'a.js': code })).findings.length;
  };
  expect([await count(bodies[0]), await count(bodies[1])]).toEqual([0, 1]);
});

test.each([
  ['http.ServeFile(w, r, root + r.URL.Path)', 0],
  ['http.ServeFile(w, r, root + r.FormValue("name"))', 1],
  ['os.ReadFile(root + r.URL.Path)', 1],
])("Go's file server checks the request's own path: %s", async (call, count) => {
  const code = `package a\nimport ("net/http"; "os")\nfunc f(w http.ResponseWriter, r *http.Request) { ${call} }\n`;
  expect((await review({ Procfile: '' }, { 'a.go': code })).findings).toHaveLength(count);
});

test("a word in a shell's script is a fault in an application too", async () => {
  const code = 'package a\nimport "os/exec"\nfunc Logs(user string) { exec.Command("sh", "-c", "last " + user) }\n';
  expect((await review({ Procfile: '' }, { 'a.go': code })).places).toEqual(['a.go:3 HIGH']);
});

describe('a PHP application', () => {
  const count = async (code, others = {}) =>
    (await review({ 'index.php': '<?php', ...others }, { 'page.php': `<?php\n${code}\n` })).findings.length;
  const QUOTED = `mysql_query("SELECT * FROM t WHERE a LIKE 'to:" . $_POST['a'] . "'");`;
  const BARE = `mysql_query("SELECT * FROM t WHERE a = " . $_POST['a']);`;

  test('that adds slashes to every request is safe only between quotes', async () => {
    const start = { 'start.php': "<?php $_POST = array_map('addslashes', $_POST);" };
    expect([await count(QUOTED), await count(QUOTED, start), await count(BARE, start)]).toEqual([1, 0, 1]);
  });

  test('checks one key of a request by its name', async () => {
    const checking = (key) => count(`check_input('${key}', $_POST, '/^\\d+$/');\n${BARE}`);
    expect([await checking('a'), await checking('b')]).toEqual([0, 1]);
  });

  test('remembers a check through a long page', async () => {
    const others = Array.from({ length: 100 }, (_, at) => `is_numeric($_POST['k${at}']) or die();`).join('\n');
    expect(await count(`is_numeric($_POST['a']) or die();\n${others}\n${BARE}`)).toBe(0);
  });

  test('stops at a fatal error', async () => {
    const refusing = (call) => count(`if (!is_numeric($_POST['a'])) ${call}('No');\n${BARE}`);
    expect([await refusing('fatal_error'), await refusing('log_error')]).toEqual([0, 1]);
  });
});

describe('one source at several sinks', () => {
  const route = (...lines) => `const fs = require('fs');\napp.get('/', (req) => {\n${lines.join('\n')}\n});\n`;
  const READ = ['const file = root + req.query.name;', 'fs.readFileSync(file);', 'fs.writeFileSync(file, text);'];

  test('is one finding that names the other lines', async () => {
    const { findings } = await review({ Procfile: '' }, { 'a.js': route(...READ) });
    expect(findings).toMatchObject([{ line: 4, message: expect.stringContaining('(also at line 5)') }]);
  });

  test('is reported at a sink that the change adds', async () => {
    const { places } = await review(
      { Procfile: '', 'a.js': route(...READ) },
      { 'a.js': route(...READ, 'fs.rmSync(file);') },
    );
    expect(places).toEqual(['a.js:6 HIGH']);
  });

  test('is one finding across files, at the sink nearest to the source', async () => {
    const files = {
      'a.js': "exports.remove = (file) => require('fs').rmSync(file);\n",
      'b.js': route(...READ.slice(0, 2), "require('./a').remove(file);"),
    };
    const { findings } = await review({ Procfile: '' }, files);
    expect(findings).toMatchObject([{ file: 'b.js', message: expect.stringContaining('(also at a.js:1)') }]);
  });

  test('is still reported where a comment silences only one sink', async () => {
    const code = route(READ[0], `${READ[1]} // ocr-ignore: security/path-traversal public files`, READ[2]);
    expect((await review({ Procfile: '' }, { 'a.js': code })).places).toEqual(['a.js:5 HIGH']);
  });

  describe('is reported at the next sink once the first', () => {
    const reviewed = async () => {
      const code = route(...READ, 'fs.rmSync(file);');
      const { findings } = await review({ Procfile: '' }, { 'a.js': code });
      return { findings, report: reportOf({ fail_on: 'critical', findings }) };
    };
    const NEXT = [{ line: 5, message: expect.stringContaining('(also at line 6)') }];

    test('is dismissed', async () => {
      const { report } = await reviewed();
      const dismiss = (...findings) =>
        applyDismissals(
          report,
          findings.map(({ fingerprint }) => ({ fingerprint, by: 'ann', reason: 'public' })),
        );
      const [first] = report.findings;
      expect(dismiss(first).findings).toMatchObject(NEXT);
      expect(separately(first).map((one) => stateOf(refOf(one), dismiss(first)))).toEqual([
        'dismissed',
        'open',
        'open',
      ]);
      expect(dismiss(...separately(first)).findings).toEqual([]);
    });

    test('is in the baseline', async () => {
      const { findings, report } = await reviewed();
      const earlier = { ...report, findings: separately(findings[0]).slice(0, 1) };
      expect(withoutBaseline(findings, earlier, new Set(['a.js']))).toMatchObject(NEXT);
      expect(withoutBaseline(findings, report, new Set(['a.js']))).toEqual([]);
    });
  });

  test('is not what two calls of one helper read', async () => {
    const code = [
      "const fs = require('fs');",
      'function param(req, key) { return req.query[key]; }',
      "app.get('/a', (req) => fs.readFileSync(root + param(req, 'a')));",
      "app.get('/b', (req) => { const name = param(req, 'b'); fs.rmSync(root + name); });",
    ].join('\n');
    expect((await review({ Procfile: '' }, { 'a.js': code })).places).toEqual(['a.js:3 HIGH', 'a.js:4 HIGH']);
  });

  test('blocks at each of them', async () => {
    const code = route('const line = req.query.line;', 'eval(line);', 'eval(line + 1);');
    expect((await review({ Procfile: '' }, { 'a.js': code })).places).toEqual(['a.js:4 CRITICAL', 'a.js:5 CRITICAL']);
  });
});

describe('a guard', () => {
  const reported = async (body) => {
    const code = `import os, re\nfrom flask import request, redirect\ndef view():\n    name = request.args["name"]\n${body.replace(/^/gm, '    ')}\n`;
    const found = await matches('a.py', code, { sinks: ['path', 'redirect', 'reflection'] });
    return found.filter(({ certainty }) => certainty !== 'suspected').length;
  };

  test.each([
    'if not find_theme(name):\n    return\nopen(os.path.join(ROOT, name))',
    'if not Theme.query.filter_by(slug=name).first():\n    return\nopen(os.path.join(ROOT, name))',
    'theme = get_object_or_404(Theme, slug=name)\nopen(os.path.join(ROOT, name))',
    'if Note.__mapper__.has_property(name):\n    getattr(Note, name)',
    'if f"themes/{name}" in KNOWN:\n    open(os.path.join(ROOT, name))',
    'if re.match(r"^/[a-z]+", name):\n    return redirect(name)',
    'if ".." in name or os.path.isabs(name):\n    return\nopen(os.path.join(ROOT, name))',
    'if ".." in name:\n    return\nopen(f"{ROOT}/{name}")',
  ])('vouches for a value: %s', async (body) => expect(await reported(body)).toBe(0));

  test.each([
    'if not find_theme(name):\n    open(os.path.join(ROOT, name))',
    'if find_file(name):\n    open(os.path.join(ROOT, name))',
    'if hasattr(Note, name):\n    getattr(Note, name)',
    'if re.match(r"^/", name):\n    return redirect(name)',
    'if re.match(r"^https?://", name):\n    return redirect(name)',
    'if ".." in name:\n    return\nopen(os.path.join(ROOT, name))',
  ])('falls short: %s', async (body) => expect(await reported(body)).toBe(1));
});

test('a guessed step on the way to another file counts only outside applications', async () => {
  const files = {
    'a.js': "const b = require('./b');\napp.get('/', (req) => b.run(require('lib').formatName(req.query.a)));\n",
    'b.js': "exports.run = (name) => require('fs').readFileSync(root + name);\n",
  };
  expect((await review({}, files)).places).toEqual(['b.js:1 HIGH']);
  expect((await review({ Procfile: '' }, files)).places).toEqual([]);
});

const forward = (path: string): string =>
  `class A { void f(HttpServletRequest r) { r.getRequestDispatcher("/theme" + ${path}); } }`;
const upload = (stem: string): string =>
  `<?php $name = $_FILES["f"]["name"];\n$stem = ${stem};\nmove_uploaded_file($temporary, "up/" . $stem . $ending);`;

test.each([
  ['A.java', forward('r.getRequestURI()'), 0],
  ['A.java', forward('r.getParameter("page")'), 1],
  ['save.php', upload('transliterator_transliterate(RULE, $name)'), 0],
  ['save.php', upload('pathinfo($name, PATHINFO_FILENAME)'), 0],
  ['save.php', upload('basename($name)'), 1],
  ['link.js', "const unsafe = (href) => href.startsWith('javascript:');", 0],
])('in an application, %s with %s has %i findings', async (path, code, count) => {
  expect((await review({ Procfile: '' }, { [path]: code })).findings).toHaveLength(count);
});
