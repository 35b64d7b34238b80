import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { SINK_KINDS } from '../../src/frameworks/kinds.ts';
import { matches } from './support.ts';

const express = (body) =>
  `const cp = require('child_process');\nconst { exec, execSync, spawn } = cp;\napp.post('/', async (req, res) => {\n${body}\n});`;
const flask = (body) =>
  `import os, re, shlex, subprocess\nfrom flask import request\ndef view():\n${body.replace(/^/gm, '    ')}\n`;

/** Each case is proved, and so blocks; or is not reported at all. */
const CASES = {
  'a.js': {
    wrap: express,
    proved: [
      'const { name } = req.body; exec(`rm ${name}`);',
      "const { body: { name: file = 'x' } } = req; execSync('rm ' + file);",
      "let line = 'rm'; line += ' ' + req.query.a; exec(line);",
      "const job = { file: req.query.a, tool: 'rm' }; exec('rm ' + job.file);",
      "const job = {}; job.file = req.query.a; exec('rm ' + job.file);",
      "req.body.files.forEach((file) => exec('rm ' + file));",
      "for (const file of req.body.files) exec('rm ' + file);",
      "exec(['rm', req.query.a].join(' '));",
      "exec('rm ' + req.body.files.map((file) => file.trim()).join(' '));",
      "exec('rm ' + (req.query.a || 'x'));",
      "const seen = {}; seen[req.query.a] = true; for (const file in seen) exec('rm ' + file);",
      "for (const file of Object.keys({ [req.query.a]: 1 })) exec('rm ' + file);",
      "const seen = new Map(); seen.set(req.query.a, 1); for (const file of seen.keys()) exec('rm ' + file);",
      "exec('rm ' + (req.query.a ?? 'x').toLowerCase());",
      "exec('rm ' + (flag ? req.query.a : 'x'));",

      "exec('rm ' + req.query.a.replace(';', ''));",
      "exec('rm ' + req.headers['x-file']);",
      "exec('rm ' + path.join('/tmp', req.query.a));",
      "exec(util.format('rm %s', req.query.a));",
      "spawn('rm ' + req.query.a, { shell: true });",
      "spawn('sh', ['-c', 'rm ' + req.query.a]);",
      "require('child_process').exec('rm ' + req.query.a);",
      "function remove(file) { exec('rm ' + file); } remove(req.query.a);",
      "const line = (file) => 'rm ' + file; exec(line(req.query.a));",
      "let body = ''; req.on('data', (chunk) => { body += chunk; }); req.on('end', () => exec('rm ' + body));",
      "if (!req.query.a) return res.sendStatus(400); exec('rm ' + req.query.a);",
      "if (typeof req.query.a !== 'string' || req.query.a.length > 99) return; exec('rm ' + req.query.a);",
      "if (!/^\\d+$/.test(req.query.a)) return; exec('rm ' + req.query.b);",
      "if (!ALLOWED.includes(req.query.a)) console.log('odd'); exec('rm ' + req.query.a);",
      "if (req.query.a === 'secret') return; exec('rm ' + req.query.a);",
      "if (req.query.a.endsWith('.txt')) exec('rm ' + req.query.a);",
      "const sanitize = (it) => it.trim(); exec('rm ' + sanitize(req.query.a));",
      "exec('ping ' + req.query.ip);",
      "function fill(list, it) { list.push(it); } const words = ['ls']; fill(words, req.query.a); exec(words.join(' '));",
      "const names = new Map(); names.set('a', req.query.a); exec('ls ' + names.get('a'));",
      "exec('ls ' + Buffer.from(req.query.a, 'base64').toString());",
      "if (!/^\\w+/.test(req.query.a)) return; exec('ls ' + req.query.a);",
      "db.query(`SELECT * FROM t WHERE a = '${req.body.user}' LIMIT 1`);",
      "spawn('ls', ['-l', req.query.a], { shell: true });",
      "promisify(exec)('rm ' + req.query.a);",
      "const safe = quote(req.query.a); exec('rm ' + req.query.a);",
      'try { await db.query("SELECT * FROM t WHERE a = \'" + req.query.a + "\'"); } catch { }',
      "let sql = 'SELECT * FROM t WHERE 1=1'; if (req.query.a) sql += ` AND a = '${req.query.a}'`; await client.query(sql, []);",
      'await client.query({ text: `SELECT * FROM t WHERE a = ${req.query.a}` });',
      'db.all(`SELECT * FROM t WHERE a = ${req.params.a}`, (error, rows) => res.json(rows));',
      'await prisma.$queryRawUnsafe(`SELECT * FROM t WHERE a = ${req.params.a}`);',
    ],
    clean: [
      "let a = req.query.a; a = 'x'; exec('rm ' + a);",
      "const job = { file: req.query.a, tool: 'ls' }; exec(job.tool);",
      "exec('rm ' + Number(req.query.a));",
      "exec('rm ' + +req.query.a);",
      "const names = new Map(); names.set('a', req.query.a); names.set('b', 'x'); exec('ls ' + names.get('b'));",
      "const verbose = false; if (verbose) exec('ls ' + req.query.a);",
      "for (const name of req.body.names) if (!/^\\w+$/.test(name)) return; exec('ls ' + req.body.names.join(' '));",
      "function build(req) { exec('make ' + req.query); } build({ query: 'all' });",
      "const both = (...all) => second(...all); const second = (a, b) => exec('ls ' + b); both(req.query.a, 'x');",
      "exec('ls ' + Object.keys({ a: req.query.a }).join(' '));",
      "exec('rm ' + (req.query.a | 0));",
      "exec('rm ' + (req.query.a - 1));",
      "exec('head -' + req.query.a.length);",
      "exec('ls ' + (req.query.all ? '-a' : ''));",
      "exec('ls ' + (req.query.all && '-a'));",
      "exec('ls ' + (req.query.all === 'yes'));",
      "exec('rm ' + req.query.a.replace(/[^a-z0-9]/gi, ''));",
      "exec('rm ' + req.query.a.replace(/\\W/g, ''));",
      "exec('rm ' + shellQuote.quote([req.query.a]));",
      "exec('rm ' + req.body.files.map(shellEscape).join(' '));",
      "exec('kill ' + req.body.ids.map(Number).join(' '));",
      "exec('ls', { cwd: req.query.a });",
      'exec(COMMANDS[req.query.a]);',
      "Function('a', 'return a')(req.query.a);",
      "const { a } = req.query; if (!['asc', 'desc'].includes(a.toLowerCase())) return; db.query('SELECT * FROM t ORDER BY b ' + a);",
      "db.query('UPDATE t SET ' + Object.keys(req.body).filter((key) => ALLOWED.includes(key)).map((key) => key + ' = ?').join(', '), values);",
      "db.query('SELECT * FROM t WHERE a > ' + req.query.a / 1000);",
      "spawn('rm', [req.query.a], { shell: false });",
      "if (req.query.a === 'x' || req.query.a === 'y') exec('rm ' + req.query.a);",
      "if (req.query.a !== 'x' && req.query.a !== 'y') return; exec('rm ' + req.query.a);",
      "const a = req.query.a; if (!a || !ALLOWED.has(a)) return; exec('rm ' + a);",
      "const a = req.query.a.trim(); if (!NAME.test(a)) throw new Error(); exec('rm ' + a);",
      "const a = req.query.a; if (ALLOWED.indexOf(a) === -1) return; exec('rm ' + a);",
      "const a = req.query.a; if (ALLOWED.indexOf(a) < 0) { res.end(); } else { exec('rm ' + a); }",
      "const a = ALLOWED.includes(req.query.a) ? req.query.a : 'x'; exec('rm ' + a);",
      "let a = req.query.a; if (!ALLOWED.includes(a)) a = 'x'; exec('rm ' + a);",
      "const a = ALLOWED.find((it) => it === req.query.a); exec('rm ' + a);",
      "const a = req.query.a; const ok = /^\\w+$/.test(a); if (!ok) return; exec('rm ' + a);",
      "const a = req.query.a; if (/[;&|`$]/.test(a)) return; exec('rm ' + a);",
      "const a = req.query.a; if (!validator.isUUID(a)) return; exec('rm ' + a);",
      "const a = req.query.a; if (isNaN(a)) return; exec('kill ' + a);",
      "const a = req.query.a; assertValidName(a); exec('rm ' + a);",
      "const named = (it) => /^[a-z]+$/.test(it); if (!named(req.query.a)) return; exec('rm ' + req.query.a);",
      "function need(it) { if (!/^[a-z]+$/.test(it)) throw new Error(); return it; } exec('rm ' + need(req.query.a));",
      "if (!req.body.files.every((it) => /^\\w+$/.test(it))) return; exec('rm ' + req.body.files.join(' '));",
      "switch (req.query.a) { case 'x': case 'y': exec('rm ' + req.query.a); }",
      "switch (req.query.a) { case 'x': break; default: return; } exec('rm ' + req.query.a);",
      "const same = (it) => it; same(req.query.a); exec(same('ls'));",
      "const a = req.query.a; { const a = 'x'; exec('rm ' + a); }",
      "// exec('rm ' + req.query.a)\nconst help = \"exec('rm ' + req.query.a)\";",
      "db.query('SELECT * FROM t WHERE a = ' + db.escape(req.query.a));",
      "db.query(`SELECT * FROM t WHERE a IN (${req.body.ids.map(() => '?').join(',')})`, req.body.ids);",
      "db.query(`SELECT * FROM t WHERE a IN (${req.body.ids.map((_, at) => `$${at + 1}`).join(',')})`, req.body.ids);",
      'const values = []; values.push(req.query.a); db.query(`SELECT * FROM t WHERE a = $${values.length}`, values);',
      'const values = []; db.query(`SELECT * FROM t WHERE a = $${values.push(req.query.a)}`, values);',
      'db.query(`SELECT * FROM t WHERE a = ${req.user.id}`);',
      "db.query(mysql.format('SELECT * FROM t WHERE a = ?', [req.query.a]));",
      "db.query(format('SELECT * FROM t WHERE a = %L', req.query.a));",
      "const { z } = require('zod'); const { id } = z.object({ id: z.number() }).parse(req.body); db.query('SELECT * FROM t WHERE id = ' + id);",
    ],
  },
  'a.py': {
    wrap: flask,
    proved: [
      'os.system("ping " + request.args["host"])',
      'seen = {}\nseen[request.args["host"]] = 1\nfor host in seen:\n    os.system("ping " + host)',
      'exec(request.form["code"].encode("latin1"))',
      'os.popen("ping {}".format(request.form.get("host", ""))).read()',
      'os.system("ping {host}".format(host=request.args["host"]))',
      'os.system("ping %s %s" % ("-c1", request.args["host"]))',
      'data = request.get_json()\nsubprocess.check_output(" ".join(["ping", data["host"]]), shell=True)',
      'from subprocess import Popen as start\nstart(request.args["line"], shell=True)',
      'subprocess.run(["bash", "-c", f"ping {request.args[\'host\']}"])',
      'hosts = [host.strip() for host in request.args.getlist("host")]\nos.system("ping " + " ".join(hosts))',
      'with connect() as link:\n    link.cursor().execute(f"SELECT * FROM t WHERE a = {request.args[\'a\']}")',
      'from sqlalchemy import text\ndb.session.execute(text("SELECT * FROM t WHERE a = " + request.args["a"]))',
    ],
    clean: [
      'subprocess.run(["ping", request.args["host"]], check=True)',
      'words = ["ping", request.args["host"]]\nsubprocess.run([word for word in words])',
      'def start(words):\n    subprocess.run([word.strip() for word in words])\nstart(["ping", request.args["host"]])',
      'subprocess.run(["ping", request.args["host"]], shell=False)',
      'subprocess.run(shlex.split("ping " + shlex.quote(request.args["host"])))',
      'host = request.args["host"]\nif host not in ("a", "b"):\n    abort(400)\nos.system("ping " + host)',
      'host = request.args["host"]\nif not re.fullmatch(r"[a-z.]+", host):\n    raise ValueError()\nos.system("ping " + host)',
      'pid = request.args["pid"]\nif pid.isdigit():\n    os.system("kill " + pid)',
      'pid = request.args.get("pid", type=int)\nos.system(f"kill {pid}")',
      'host = str(ipaddress.ip_address(request.args["host"]))\nos.system("ping " + host)',
      'order = {"a": "name"}.get(request.args["by"], "id")\ncursor.execute("SELECT * FROM t ORDER BY " + order)',
      'ids = request.json["ids"]\ncursor.execute("SELECT * FROM t WHERE a IN (%s)" % ",".join("?" * len(ids)), ids)',
      'ids = request.json["ids"]\ncursor.execute("SELECT * FROM t WHERE a IN (%s)" % ",".join("?" for _ in ids), ids)',
      'from sqlalchemy import text\ndb.session.execute(text("SELECT * FROM t WHERE a = :a").bindparams(a=request.args["a"]))',
      'db.session.execute(users.insert().values(name=request.args["a"]))',
      'db.session.execute(db.select(User).filter(User.name.like(f"%{request.args[\'a\']}%")))',
    ],
  },
  'A.java': {
    wrap: (body) =>
      `class A { @GetMapping("/") void view(@RequestParam String name, @RequestParam long id) throws Exception {\n${body}\n} }`,
    proved: [
      'Runtime.getRuntime().exec(String.format("ls %s", name));',
      'jdbcTemplate.queryForList("SELECT * FROM t WHERE a = \'" + name + "\'");',
      'Runtime.getRuntime().exec(new String[] { "/bin/sh", "-c", "ls " + name });',
    ],
    clean: [
      'jdbcTemplate.queryForList("SELECT * FROM t WHERE a = " + id);',
      'jdbcTemplate.queryForList("SELECT * FROM t WHERE a = ?", name);',
      'Runtime.getRuntime().exec(new String[] { "ls", name });',
      'new ProcessBuilder(List.of("ls", name)).start();',
      'if (!name.matches("[a-z]+")) throw new Exception(); Runtime.getRuntime().exec("ls " + name);',
      'Runtime.getRuntime().exec("ls " + Kind.valueOf(name));',
      'Runtime.getRuntime().exec("ls " + LocalDate.parse(name));',
    ],
  },
  'a.kt': {
    wrap: (body) =>
      `class A {\n@GetMapping("/")\nfun view(@RequestParam name: String, @RequestParam id: Long) {\n${body}\n}\n}`,
    proved: [
      'name.trim().let { jdbcTemplate.queryForList("SELECT * FROM t WHERE a = \'$it\'") }',
      'ProcessBuilder(listOf("sh", "-c", "ls ${name}")).start()',
    ],
    clean: [
      'jdbcTemplate.queryForList("SELECT * FROM t WHERE a = $id")',
      'require(name in allowed)\nRuntime.getRuntime().exec("ls $name")',
      'jdbcTemplate.queryForList("SELECT * FROM t LIMIT ${name.toInt()}")',
    ],
  },
  'A.cs': {
    wrap: (body) => `class A { [HttpGet] public async Task View(string name, int id) {\n${body}\n} }`,
    proved: [
      'command.CommandText = string.Format("SELECT * FROM t WHERE a = \'{0}\'", name);',
      'db.Users.FromSqlRaw($"SELECT * FROM t WHERE a = \'{name}\'");',
      'System.IO.File.ReadAllText(Path.Combine(root, name));',
    ],
    clean: [
      'db.Users.FromSqlRaw("SELECT * FROM t WHERE a = {0}", name);',
      'db.Database.ExecuteSqlAsync($"DELETE FROM t WHERE a = {name}");',
      'new SqlCommand("SELECT * FROM t WHERE a = " + id);',
      'Process.Start("git", "status");',
      'if (Url.IsLocalUrl(name)) Redirect(name);',
    ],
  },
  'a.php': {
    wrap: (body) => `<?php\n$name = $_GET['name'] ?? '';\n${body}`,
    proved: [
      '$sql = "SELECT * FROM t"; $sql .= " WHERE a = \'{$name}\'"; $this->db->query($sql);',
      'passthru(sprintf("ls %s", trim($name)));',
      '?><b><?= $name ?></b>',
      'foreach ($_GET as $key => $value) system("ls $key");',
      'foreach (["name" => $name] as $key => $value) system("ls $value");',
      'system("ls " . htmlspecialchars_decode($name));',
      'if (!is_numeric($_GET["a"])) note("odd"); system("ls " . $_GET["a"]);',
      'foreach (json_decode($name, true) as $key => $value) system("ls $key");',
      '$row = []; $row[$name] = 1; foreach ($row as $key => $value) system("ls $key");',
    ],
    clean: [
      '$pdo->prepare("SELECT * FROM t WHERE a = ?")->execute([$name]);',
      '$wpdb->query($wpdb->prepare("SELECT * FROM t WHERE a = %s", $name));',
      'if (!in_array($name, ["a", "b"], true)) { die("no"); } system("ls $name");',
      'preg_match("/^\\w+$/", $name) or die(); system("ls $name");',
      'if (is_numeric($name)) { mysql_query("SELECT * FROM t WHERE a = $name"); }',
      'assert($name !== "");',
      'foreach (explode(",", $name) as $at => $word) system("ls part$at");',
      '$row = ["a" => 1]; $row[$column] = $name; foreach ($row as $key => $value) system("ls $key");',
      '$row = []; $row[$name] = 1; foreach ($row as $key => $value) system("ls $value");',
      'function save($row) { foreach ($row as $key => $value) { system("ls $key"); $row[$key] = trim($value); } } save(["a" => $name]);',
      'foreach (["name" => $name] as $key => $value) $pdo->prepare("UPDATE t SET $key = ?")->execute([$value]);',
      'echo json_encode(["name" => $name]);',
    ],
  },
  'a.rb': {
    wrap: (body) => `class A\ndef view\n${body}\nend\nend`,
    proved: [
      'system("ls #{params[:name]}")',
      'User.find_by_sql(<<~SQL)\n  SELECT * FROM t WHERE a = #{params[:name]}\nSQL',
      'redirect_to params[:next]',
    ],
    clean: [
      'system("ls #{Shellwords.escape(params[:name])}")',
      'User.where("a = #{params[:id].to_i}")',
      'User.where(["a = ?", params[:name]])',
      'User.where(params.slice(:name))',
      'User.where(params[:filter])',
      'User.order(params[:by]) if COLUMNS.include?(params[:by])',
      'redirect_to user_path(params[:id])',
    ],
  },
  'a.rs': {
    wrap: (body) =>
      `use actix_web::get;\n#[get("/")]\nasync fn view(name: String, id: u32) -> Result<()> {\n${body}\n}`,
    proved: ['sqlx::query(&format!("SELECT * FROM t WHERE a = \'{}\'", name)).fetch_all(pool).await?;'],
    clean: [
      'sqlx::query("SELECT * FROM t WHERE a = $1").bind(name);',
      'sqlx::query(&format!("SELECT * FROM t WHERE a = {id}"));',
      'Command::new("ls").arg(name).output()?;',
    ],
  },
  'a.go': {
    wrap: (body) =>
      `package a\nfunc view(w http.ResponseWriter, r *http.Request) {\nname := r.URL.Query().Get("name")\n${body}\n}`,
    proved: [
      'rows, err := s.db.QueryContext(ctx, fmt.Sprintf("SELECT * FROM t WHERE a = \'%s\'", name))',
      'http.Get(name)',
    ],
    clean: [
      's.db.QueryContext(ctx, "SELECT * FROM t WHERE a = $1", name)',
      's.db.Query("SELECT * FROM t WHERE a = $1", name)',
      'exec.Command("ls", name).Run()',
      'if _, err := strconv.Atoi(name); err != nil { return }\ns.db.Query("SELECT * FROM t WHERE id = " + name)',
      'n, err := strconv.Atoi(name)\ns.db.Query(fmt.Sprintf("SELECT * FROM t LIMIT %v", n))',
      'if _, ok := columns[name]; !ok { return }\ns.db.Query("SELECT * FROM t ORDER BY " + name)',
      'if err := validate(name); err != nil { return }\ns.db.Query("SELECT * FROM t ORDER BY " + name)',
    ],
  },
};

describe.each(Object.entries(CASES))('%s', (path, { wrap, proved, clean }) => {
  test.each(proved)('proves %s', async (body) => {
    expect((await matches(path, wrap(body))).map((match) => match.certainty)).toContain('proved');
  });

  test.each(clean)('accepts %s', async (body) => {
    expect((await matches(path, wrap(body))).filter((match) => match.certainty !== 'suspected')).toEqual([]);
  });
});

test.each([
  ['a.py', '@app.route("/")\ndef view():\n    return "Hello " + request.args["name"]'],
  ['a.js', "addEventListener('message', (post) => { note.innerHTML = post.data; });"],
  [
    'a.go',
    'package a\nimport "github.com/gin-gonic/gin"\nfunc f(c *gin.Context) { c.BindJSON(&in); db.Exec("DELETE FROM t WHERE a = " + in.A) }',
  ],
  ['a.go', 'package a\nfunc f(r *http.Request) { json.NewDecoder(r.Body).Decode(&in); os.Remove(in.A) }'],
  ['a.rs', 'use axum::extract::Path; async fn f(Path(name): Path<String>) { std::fs::read(format!("/d/{name}")); }'],
  ['A.cs', 'class A : Controller { public IActionResult F(string next) { return Redirect(next); } }'],
])('knows how a framework hands over its input: %s %s', async (path, code) => {
  const found = await matches(path, code, { sources: ['request', 'page'], sinks: ['html', 'sql', 'path', 'redirect'] });
  expect(found.filter((match) => match.certainty !== 'suspected')).toHaveLength(1);
});

test("follows data through a builder of the project's own", async () => {
  const builder =
    "class Line { constructor() { this.words = []; } add(it) { this.words.push(it); return this; } build() { return this.words.join(' '); } }";
  const use = (argument) => express(`${builder} exec(new Line().add('ls').add(${argument}).build());`);
  expect(await matches('a.js', use('req.query.a'))).toHaveLength(1);
  expect(await matches('a.js', use("'x'"))).toEqual([]);
});

test('gives the path as evidence', async () => {
  const [match] = await matches('a.js', express("const name = req.query.a;\nconst line = 'rm ' + name;\nexec(line);"));
  expect(match.captures).toMatchObject({ source: 'req.query.a', sink: 'exec' });
  expect(match.flow.map(({ line, note }) => `${line} ${note}`)).toEqual([
    '4 req.query.a is request data',
    '5 stored in line',
    '6 reaches exec',
  ]);
});

test("proves nothing of a handler's parameter whose type may hold no text", async () => {
  const code =
    'class A { void f(@RequestParam Order order) { jdbcTemplate.query("SELECT * FROM t ORDER BY a " + order); } }';
  expect((await matches('A.java', code)).map((match) => match.certainty)).toEqual(['likely']);
});

test('escaping for HTML does not clear a shell command', async () => {
  expect(await matches('a.py', flask('os.system("ping " + html.escape(request.args["host"]))'))).toHaveLength(1);
});

test('proves nothing through code that it cannot see', async () => {
  const [match] = await matches('a.js', express("exec('rm ' + (await findUser(req.query.id)).home);"));
  expect(match.certainty).toBe('suspected');
});

test("follows a team's sources to its sinks, past only its own sanitisers", async () => {
  const args = { sources: ['vault.read()'], sinks: ['analytics.track(1+)'], sanitizers: ['redact()'] };
  const code = [
    "import { read as open } from 'vault';",
    'const card = open(id);',
    "analytics.track('paid', { card: escape(card) });",
    "analytics.track('paid', { card: redact(card) });",
    'analytics.track(card);',
  ].join('\n');
  expect((await matches('a.js', code, args)).map((match) => match.line)).toEqual([3]);
});

test('survives any damage to the code', async () => {
  const samples = Object.entries(CASES).flatMap(([path, { wrap, proved, clean }]) =>
    [...proved, ...clean].map((body) => [path, wrap(body)]),
  );
  const damaged = fc.tuple(
    fc.constantFrom(...samples),
    fc.nat(300),
    fc.nat(30),
    fc.constantFrom('', '(', '}', '"', '.', '=', 'return '),
  );
  await fc.assert(
    fc.asyncProperty(damaged, async ([[path, code], at, length, put]) => {
      const text = code.slice(0, at) + put + code.slice(at + length);
      for (const { line } of await matches(path, text, { sources: ['request', 'parameter'], sinks: [...SINK_KINDS] })) {
        expect(line).toBeLessThanOrEqual(text.split('\n').length);
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});
