import { expect, test } from '@jest/globals';
import { added, edited, run } from '../support/rules.ts';

async function messages(...files) {
  const { findings } = await run(files);
  return findings.filter(({ rule_id }) => rule_id === 'correctness/null-dereference').map(({ message }) => message);
}

const js = (body) => added('a.js', `export async function f(a, b) {\n${body}\n}\n`);
const py = (body) => added('a.py', `import re\ndef f(a, b):\n${body.replace(/^/gm, '  ')}\n`);
const go = (body) => added('a.go', `package a\nimport "net/url"\nfunc f(a string) string {\n${body}\n}\n`);
const java = (members) => added('A.java', `class A {\n${members}\n}\n`);

test.each([
  [
    'a search',
    js('const c = a.find((x) => x.id === req.params.id); return c.id;'),
    '`c.id` fails when no item matches',
  ],
  ['a record', js('const { id } = await User.findOne({ a });'), 'there is no such record'],
  ['a header', js('return req.headers.authorization.split(" ");'), 'the request lacks that value'],
  ['a test that does not stop', js('if (!a) console.warn("none");\nreturn a.id;'), 'a case that line 2 allows for'],
  ['a test that comes late', js('const id = a.id;\nif (a === null) return;'), 'on line 3 comes too late'],
  ['`&&` for `||`', js('if (a == null && b == null) return;\nreturn a.id;'), '`a.id` fails when `a` is null'],
  ['a variable set on one path', js('let c;\nif (a) c = g();\nreturn c.id;'), '`a` is false, because `c` then still'],
  ['a variable set from `?.`', js('const c = a.shop?.owner;\nreturn c.id;'), '`c.id` fails when `a.shop` is null'],
  [
    'a variable that `finally` closes',
    java('void f() { In in = null; try { in = open(); } finally { in.close(); } }'),
    '`in.close` fails when',
  ],
  [
    'null given to a function that uses it',
    java('int size(String s) { return s.length(); }\nint f() { return size(null); }'),
    'which uses the value at line 2',
  ],
  ['data that is still loading', js('const { data } = useQuery(a);\nreturn data.name;'), 'the component first renders'],
  [
    'a field that is declared optional',
    added('a.py', 'class Plan:\n  recipe: Recipe | None\ndef f(plan: Plan):\n  return plan.recipe.name\n'),
    '`plan.recipe` is None, as its declaration allows (line 2)',
  ],
  [
    'a use whose failure is only reported',
    js('try { const c = await User.findById(a).lean(); b(c.id); } catch (error) { b(error); }'),
    '`findById` then gives null',
  ],
  ['a match that is unpacked', js('const [, id] = a.match(/#(.+)/);'), 'the text does not match'],
  [
    'a callback that goes on after its error',
    js('stat(a, (err, file) => { if (err) console.error(err); b(file.size); });'),
    '`file.size` fails when `err` is set',
  ],
  [
    'a loop that may find nothing',
    java('int f() { U hit = null; for (U u : all) if (u.on) hit = u; return hit.id; }'),
    'the loop on line 2 finds nothing',
  ],
  ['a query', py('user = User.objects.filter(id=a).first()\nreturn user.name'), '`first` then gives None'],
  ['a number from the environment', py('return int(os.getenv("PORT"))'), 'the variable is not set'],
  ['a discarded error', go('u, _ := url.Parse(a)\nreturn u.Host'), 'the error is discarded'],
  [
    'an error that is only logged',
    go('u, err := url.Parse(a)\nif err != nil { log.Print(err) }\nreturn u.Host'),
    'nothing stops on `err`',
  ],
  ['a call after `&.`', added('a.rb', 'def f(a)\n  a&.name.upcase\nend\n'), '`a&.name.upcase` fails when `a` is nil'],
  [
    'a default that a caller relies on',
    added('a.py', 'def f(order=None):\n  return order[1]\nf(newest)\nf()\n'),
    'is left out',
  ],
  ['a record among several', js('const [c] = await Promise.all([User.findById(a)]);\nb(c.id);'), 'no such record'],
  ['a record in `then`', js('User.findById(a).then((c) => b(c.id));'), 'no such record'],
  ['a record in a callback', js('User.findById(a, (err, c) => b(c.id));'), 'no such record'],
  ['a row of a query builder', js('b((await db("users").where({ a }).first()).id);'), 'no such record'],
  ['a query that a variable starts', py('rows = User.objects.filter(id=a)\nreturn rows.first().name'), 'gives None'],
  ['the newest row', py('return User.objects.order_by("id").last().name'), 'the query has no rows'],
  ['an entity by its key', java('int f(long id) { return em.find(User.class, id).age; }'), 'no such record'],
  [
    'a parameter that a request may lack',
    java('int f(@RequestParam(required = false) String q) { return q.length(); }'),
    '`q.length` fails when',
  ],
  [
    'rows that are closed before their error is tested',
    go('rows, err := db.Query(a)\ndefer rows.Close()\nif err != nil { return "" }\nreturn a'),
    'nothing stops on `err`',
  ],
  [
    'a deferred function that uses a result',
    go('u, err := url.Parse(a)\ndefer func() { show(u.Host) }()\nif err != nil { return "" }\nreturn a'),
    'nothing stops on `err`',
  ],
])('reports %s', async (_title, file, message) => {
  expect(await messages(file)).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['a flag that goes with the value', js('let c = null, ok = false;\nif (a) { c = g(); ok = true; }\nif (ok) c.go();')],
  ['a chain that may cover every case', js('let c;\nif (a > 0) c = g(); else if (a <= 0) c = h();\nreturn c.id;')],
  ['data that has loaded', js('const { data, busy } = useQuery(a);\nif (busy) return;\nreturn data.name;')],
  ['a record that `then` tests', js('User.findById(a).then((c) => c && b(c.id));')],
  ['a count', js('b((await db("users").where({ a }).count().first()).count);')],
  [
    'a request parameter with a default',
    java('int f(@RequestParam(required = false, defaultValue = "") String q) { return q.length(); }'),
  ],
  ['data with a default', js('const { data = {} } = useQuery(a);\nreturn data.name;')],
  ['one `?.` on a parameter', js('b(a?.name);\nreturn a.id;')],
  ['`&&` on a parameter', js('b(a && a.name);\nreturn a.id;')],
  ['a search for something fixed', js('return a.find((x) => x.on).id;')],
  ['a record that another refers to', py('return User.objects.filter(id=a.user_id).first().name')],
  ['the record of the current user', js('return (await User.findById(req.user.id)).name;')],
  ['a header that is tested by its name', js('if (req.headers.hasOwnProperty("via")) req.headers.via.trim();')],
  ['a test in a callback', java('C c;\nvoid f() { c.show(); run(() -> { if (c != null) c.hide(); }); }')],
  ['a getter', java('@Nullable C c() { return c; }\nvoid a() { if (c() != null) g(); }\nvoid b() { c().d(); }')],
  ['a class in a case', added('a.rb', 'def f(a)\n  case a\n  when Place then a\n  else Place.new(a)\n  end\nend\n')],
  ['`and return`', added('a.rb', 'def f(a)\n  missing and return unless a\n  a.save\nend\n')],
  ['a helper that may throw', js('if (!a) notFound();\nreturn a.id;')],
  ['a test for empty text', js('if (!a) console.log("empty");\nreturn a.length;')],
  ['a search that a test has prepared', js('if (/x/.test(a)) return a.match(/x/)[0];')],
  ['a use that is tried', py('try:\n  return re.match(a, b).group(1)\nexcept AttributeError:\n  return ""')],
  ['an error that stops', go('u, err := url.Parse(a)\nif err != nil { return "" }\nreturn u.Host')],
  ['an error that a helper handles', go('u, err := url.Parse(a)\nmust(err)\nreturn u.Host')],
  ['a property read under `??`', added('a.php', '<?php function f(?User $u) { return $u->name ?? ""; }')],
  ['a search of a list for what the caller passes', js('return a.find((x) => x.id === b).name;')],
  [
    'a query after a duplicate',
    py('try:\n  add(a)\nexcept Duplicate:\n  return Tag.objects.filter(name=a).first().id'),
  ],
  ['a receiver of a signal', added('a.py', '@receiver(opened)\ndef f(link=None, **rest):\n  link.load()\n')],
  [
    'a look-up of its own that throws',
    added(
      'a.php',
      '<?php class A { function findOneByName($n) { return $this->one($n); }\nfunction f($n) { return $this->findOneByName($n)->id; } }',
    ),
  ],
  [
    'a property that is named as its type',
    added('A.cs', 'class A { Link Link { get; set; }\nvoid F() { if (Link == null) Link = new Link(); } }'),
  ],
  [
    'the variable of a loop macro',
    added(
      'a.c',
      'void f(int id) { struct job *j;\nLIST_FOREACH(j, &all, next) { if (j->id == id) break; }\nif (j == NULL) return;\nstop(j); }',
    ),
  ],
  ['a search that is known to succeed', js('while (a !== null && !a.on) a = a.next;\nreturn a.id;')],
  ['a pattern that fits any text', js('return a.match(/^( *)/)[1];')],
  [
    'a field that a bare call sets',
    added('a.rb', 'class A\n  def get(a)\n    load unless @all\n    @all[a]\n  end\nend\n'),
  ],
  [
    'a constant key',
    js(
      'function get(k) { if (!all[k]) return null; return all[k]; }\nif (get(b)) g();\nreturn get(Keys.PAGE_SIZE).id;',
    ),
  ],
  [
    'null for either of two null arguments',
    java('C of(A a, B b) { if (a == null || b == null) return null; return c; }\nvoid f(A a, B b) { of(a, b).go(); }'),
  ],
  [
    'a property that is only optional',
    added('a.ts', 'class Tag { id?: number }\nexport const f = (tag: Tag) => tag.id.toString();\n'),
  ],
  [
    'a field that other functions trust',
    added(
      'a.py',
      'class Plan:\n  recipe: Recipe | None\ndef f(plan: Plan):\n  return plan.recipe.name\ndef g(plan: Plan):\n  return plan.recipe.id\n',
    ),
  ],
  ['a pattern that fits the end of any text', js('return a.match(/[^/]*$/)[0];')],
  [
    'a variable of the environment that turns a feature on',
    added(
      'a.js',
      'export const on = Boolean(process.env.URL && process.env.HOSTS);\nexport const hosts = () => process.env.HOSTS.split(",");\n',
    ),
  ],
  ['a method of a nil pointer', go('var u *url.URL\nv, err := u.Parse(a)\nreturn text(v, err)')],
  [
    'an error that a tested helper is given',
    go('u, err := url.Parse(a)\nif !passes(err) { return "" }\nreturn u.Host'),
  ],
  ['a discarded error for text that is put together', go('u, _ := url.Parse(a + "/")\nreturn u.Host')],
  ['a default that no caller relies on', added('a.py', 'def f(order=None):\n  return order[1]\nf(newest)\n')],
  [
    'a query that counts',
    js(
      'function row(q, v) { if (!run(q, v)) return null; return last; }\nreturn row("SELECT COUNT(*) n FROM t WHERE a = ?", a).n;',
    ),
  ],
  [
    'a macro that may not return for either of two values',
    added('a.c', 'void f(int *a, int *b) { if (a == NULL || b == NULL) FAIL(1);\n*a = 0; }'),
  ],
  [
    'a list of errors',
    added(
      'a.go',
      'package a\nfunc dial() (*Conn, []error) { if down { return nil, all }\nreturn conn, nil }\nfunc f() int { c, errs := dial()\nif len(errs) > 0 { return 0 }\nreturn c.id }\n',
    ),
  ],
  [
    'a list that is bound from the query',
    added('A.cs', 'class A { public bool F([FromQuery] int[]? ids = null) { return ids.Contains(1); } }'),
  ],
  [
    'a nullable struct that is printed',
    added('A.cs', 'class A { string F(Guid? id = null) { return id.ToString(); } }'),
  ],
  [
    'a function that is given no key',
    js('function send(url) { if (quiet) return null; return last; }\nreturn send(a).page;'),
  ],
  ['a method that Rails gives to nil', added('a.rb', 'def f(a = nil)\n  a.in?(ALL)\nend\n')],
  [
    'a function that replaces a default',
    added('a.py', 'def f(say=None):\n  if not say:\n    def say(_):\n      pass\n  say(1)\n'),
  ],
  ['an attribute with a default', py('c = getattr(a, "c", None)\nreturn c.id')],
  ['the search path', js('return process.env.PATH.split(":");')],
  ['a header of an answer', js('const req = await post(a);\nreturn req.headers.etag.trim();')],
  [
    'null that is used only in a branch',
    js('function put(v, box) { if (!v || v.bad) { box.text = ""; } }\nput(a, null);'),
  ],
  [
    'a flag that a test for null clears',
    py('on = True\nc = request.headers.get("c")\nif c is None:\n  on = False\nif on:\n  b(c.strip())'),
  ],
])('allows %s', async (_title, file) => {
  expect(await messages(file)).toEqual([]);
});

test.each([
  ['app/Export.php', "'id' => 'required|integer'", 1],
  ['app/Export.php', "'team' => 'exists:teams,id'", 1],
  ['app/Export.php', "'id' => 'required|exists:tasks,id'", 0],
  ['app/Export.php', "'id' => ['required', Rule::exists('tasks')]", 0],
  ['database/seeders/Tasks.php', '', 0],
])('a record that is looked up in %s under the rules [%s]', async (path, rules, count) => {
  const code = `<?php class A {\nfunction rules() { return [${rules}]; }\nfunction f($data) { return Task::find($data['id'])->name; }\n}\n`;
  expect(await messages(added(path, code))).toHaveLength(count);
});

test('leaves to a strict compiler what it finds', async () => {
  const file = added('a.ts', 'export const f = (a: User[], req: Req) => a.find((x) => x.id === req.id).name;\n');
  const config = (strict) => added('tsconfig.json', JSON.stringify({ compilerOptions: { strict } }));
  expect(await messages(file, config(true))).toEqual([]);
  expect(await messages(file, config(false))).toHaveLength(1);
  const heir = added('tsconfig.json', '{ "extends": "./base.json" }');
  expect(await messages(file, heir, added('base.json', '{ "compilerOptions": { "strict": true } }'))).toEqual([]);
  expect(await messages(file, heir, added('base.json', '{}'))).toHaveLength(1);
});

test('a function in another file is trusted where its other callers trust it', async () => {
  const lookUp = added('users.py', 'def get(id):\n  if id not in ALL:\n    return None\n  return ALL[id]\n');
  const caller = (name) => `def ${name}(id):\n  return get(id).${name}\n`;
  const start = 'from users import get\n';
  expect(await messages(lookUp, edited('a.py', start, start + caller('name')))).toEqual([
    '`get(id).name` fails when `get(id)` returns None, as it does when `id not in ALL` (users.py:3)',
  ]);
  const trusting = start + caller('age');
  expect(await messages(lookUp, edited('a.py', trusting, trusting + caller('name')))).toEqual([]);
});

test('a result that the function used to test', async () => {
  const before = 'async function f(id) {\n  const site = await load(id);\n  if (!site) return;\n  g(site);\n}\n';
  const after = 'async function f(id) {\n  const { name } = await load(id);\n  g(name);\n}\n';
  expect(await messages(edited('a.js', before, after))).toEqual([expect.stringContaining('before the change')]);
});

test('a removed check draws one finding', async () => {
  const code = (check) => `function f(all) {\n  const one = all.find((x) => x.on);\n${check}  return one.id;\n}\n`;
  const { findings } = await run([edited('a.js', code('  if (!one) return;\n'), code(''))]);
  expect(findings.map(({ rule_id }) => rule_id)).toEqual(['regression/removed-null-check']);
});
