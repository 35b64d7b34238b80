version: 1
definitions:
  - &all [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: security/command-injection
    description: Outside data never becomes part of a shell command
    severity: critical
    languages: *all
    cwe: [CWE-78]
    triggers:
      - flow: { sources: [request, archive, stored, parameter], sinks: [shell, program] }
    message: '`$source` ($origin) reaches the command that `$sink` runs'
    suggestion: Run a fixed program without a shell, and pass `$source` as one item of its argument list.
    wrong_if: '`$source` is checked against a fixed list, or is always a constant, before it gets here'
    examples:
      bad:
        - |
          const { exec } = require('node:child_process');
          app.get('/zip', (req, res) => exec('zip out.zip ' + req.query.name));
        - |
          import * as processes from 'child_process';
          const run = promisify(processes.exec);
          function archive(name) { return run(`tar cf out.tar ${name}`); }
          app.post('/', async ({ body }, reply) => archive(body.name));
        - |
          const cp = require('child_process');
          exports.ping = function (host) { const parts = ['ping']; parts.push(host); cp.exec(parts.join(' ')); };
        - language: python
          code: |
            import subprocess
            from flask import request
            def ping():
                host = request.args.get("host")
                subprocess.run(f"ping -c 1 {host}", shell=True)
        - language: java
          code: |
            class A { void run(HttpServletRequest in) throws Exception {
              new ProcessBuilder("sh", "-c", "ls " + in.getParameter("dir")).start(); } }
        - language: kotlin
          code: |
            fun list(@RequestParam dir: String) { Runtime.getRuntime().exec("ls $dir") }
        - language: go
          code: |
            package a
            func list(w http.ResponseWriter, r *http.Request) { exec.Command("sh", "-c", fmt.Sprintf("ls %s", r.FormValue("dir"))).Run() }
        - language: rust
          code: |
            pub fn list(dir: &str) { Command::new("sh").arg("-c").arg(format!("ls {dir}")).output(); }
        - language: c
          code: |
            void list(const char *dir) { char line[99]; snprintf(line, sizeof line, "ls %s", dir); system(line); }
        - language: cpp
          code: |
            void list(const std::string &dir) { std::system(("ls " + dir).c_str()); }
        - language: csharp
          code: |
            class A { [HttpGet] public void List(string dir) { Process.Start("cmd.exe", $"/c dir {dir}"); } }
        - { language: php, code: 'system("ls " . $_GET["dir"]);' }
        - { language: ruby, code: 'def list; `ls #{params[:dir]}`; end' }
      good:
        - |
          const { execFile } = require('child_process');
          app.get('/zip', (req, res) => execFile('zip', ['out.zip', req.query.name]));
        - |
          const { exec } = require('child_process');
          app.get('/', (req, res) => { if (!['a', 'b'].includes(req.query.name)) return; exec('zip ' + req.query.name); });
        - |
          const { exec } = require('child_process');
          app.get('/', (req, res) => { const n = req.query.n; if (!/^\w+$/.test(n)) throw new Error(); exec('zip ' + n); });
        - |
          const { exec } = require('child_process');
          app.get('/', (req, res) => exec('kill ' + parseInt(req.query.pid, 10)));
        - app.get('/', (req, res) => /(\w+)/.exec('name ' + req.query.name));
        - |
          const { exec } = require('child_process');
          export function run(command) { exec(command); }
        - language: python
          code: |
            import os, shlex, subprocess
            def ping(request):
                subprocess.run(["ping", request.GET["host"]])
                os.system("ping " + shlex.quote(request.GET["host"]))
        - { language: php, code: 'system("ls " . escapeshellarg($_GET["dir"]));' }
        - { language: ruby, code: 'def list; system("ls", params[:dir]); end' }

  - id: security/argument-injection
    description: Outside data cannot pose as an option of a version-control command
    severity: high
    languages: *all
    cwe: [CWE-88]
    triggers:
      - flow: { sources: [request, parameter], sinks: [option] }
        certainty: likely
    message: '`$source` ($origin) reaches `$sink` where a value that starts with - is read as an option, such as --upload-pack'
    suggestion: Put -- or --end-of-options before `$source`, or refuse a value that starts with -.
    wrong_if: '`$source` can never start with -'
    examples:
      bad:
        - |
          import { execFile } from 'child_process';
          export const clone = (remote) => execFile('git', ['clone', remote]);
        - language: go
          code: |
            package a
            func Refs(remote string) { args := []string{"ls-remote"}; args = append(args, remote); exec.Command("git", args...).Run() }
      good:
        - |
          import { execFile } from 'child_process';
          export const clone = (remote) => execFile('git', ['clone', '--', remote]);

  - id: security/sql-injection
    description: Outside data reaches SQL only as a bound parameter
    severity: critical
    languages: *all
    cwe: [CWE-89]
    triggers:
      - flow: { sources: [request, parameter], sinks: [sql, statement] }
    message: '`$source` ($origin) becomes part of the SQL in `$sink`'
    suggestion: Put a placeholder in the SQL, and pass `$source` as a bound parameter.
    wrong_if: '`$source` is a number, or is checked against a fixed list, before it gets here'
    examples:
      bad:
        - app.get('/', (req, res) => store.query(`SELECT * FROM users WHERE id = ${req.params.id}`));
        - language: python
          code: |
            @app.route("/user/<name>")
            def user(name):
                sql = "SELECT * FROM users WHERE name = '%s'" % name
                cursor.execute(sql)
        - language: java
          code: |
            class A { Statement statement; void find(@RequestParam String name) throws Exception {
              StringBuilder sql = new StringBuilder("SELECT * FROM t WHERE ");
              sql.append("name = '").append(name).append("'");
              statement.executeQuery(sql.toString()); } }
        - language: go
          code: |
            package a
            func find(db *sql.DB, r *http.Request) { db.Query("SELECT * FROM t WHERE id = " + r.URL.Query().Get("id")) }
        - language: csharp
          code: |
            class A { void Find() { new SqlCommand("SELECT * FROM t WHERE id = " + Request.Query["id"]); } }
        - { language: php, code: '$id = $_GET["id"]; $rows = run_query("SELECT * FROM t WHERE id = $id");' }
        - { language: ruby, code: 'def find; User.where("name = ''#{params[:name]}''"); end' }
      good:
        - app.get('/', (req, res) => db.query('SELECT * FROM users WHERE id = ?', [req.params.id]));
        - "app.get('/', (req, res) => db.query({ text: 'SELECT * FROM users WHERE id = $1', values: [req.params.id] }));"
        - app.get('/', (req, res) => db.query(sql`SELECT * FROM users WHERE id = ${req.params.id}`));
        - app.get('/', (req, res) => cache.get(req.params.id));
        - |
          const COLUMNS = { name: 'name', age: 'age' };
          app.get('/', (req, res) => db.query('SELECT * FROM users ORDER BY ' + COLUMNS[req.query.sort]));
        - language: python
          code: |
            def user(request):
                cursor.execute("SELECT * FROM users WHERE name = %s", (request.GET["name"],))
                session.execute(select(User).where(User.name == request.GET["name"]))
                cursor.execute("SELECT * FROM users LIMIT %d" % int(request.GET["count"]))
        - language: python
          code: |
            @app.route("/user/<int:number>")
            def user(number):
                cursor.execute(f"SELECT * FROM users WHERE id = {number}")
        - { language: php, code: '$id = (int) $_GET["id"]; mysql_query("SELECT * FROM t WHERE id = $id");' }
        - language: ruby
          code: |
            def find
              User.where(name: params[:name]).where("age > ?", params[:age])
            end

  - id: security/query-injection
    description: Outside data cannot change the meaning of a document, XPath or LDAP query
    severity: high
    languages: *all
    cwe: [CWE-943]
    triggers:
      - flow: { sources: [request, parameter], sinks: [query] }
      - flow: { sinks: [nosql] }
        message: '`$source` ($origin) can be an object with query operators when it reaches `$sink`'
    message: '`$source` ($origin) becomes part of the query that `$sink` runs'
    suggestion: Make sure that `$source` is a plain string, and escape or bind it.
    wrong_if: a schema has already checked `$source`
    examples:
      bad:
        - "app.post('/', (req, res) => users.findOne({ name: req.body.name, token: req.body.token }));"
        - {
            language: python,
            code: "def find(request):\n    tree.xpath(\"//user[@name='\" + request.GET['name'] + \"']\")",
          }
      good:
        - "app.post('/', (req, res) => users.findOne({ name: String(req.body.name) }));"

  - id: security/code-injection
    description: Outside data is never run as code or compiled as a template
    severity: critical
    languages: *all
    cwe: [CWE-94]
    triggers:
      - flow: { sources: [request, page, parameter], sinks: [code] }
      - flow: { sinks: [template] }
        message: '`$source` ($origin) becomes the text of a template that `$sink` runs'
      - pattern: '\bbuildConstraintViolationWithTemplate\(\s*((?:\w+\.getMessage\(\)|"[^"]*"\s*\+\s*[a-z]\w*|String\.format\())'
        languages: [java, kotlin]
        certainty: likely
        message: The validation message is an expression template, so input that `$1` repeats is run as code
    message: '`$source` ($origin) reaches `$sink`, which runs it as code'
    suggestion: Parse `$source` as data, or use it to pick from a fixed table of functions.
    wrong_if: '`$source` only ever holds code that this project wrote'
    examples:
      bad:
        - app.post('/', (req, res) => res.json(eval(req.body.formula)));
        - export const getter = (name) => new Function('row', 'return row.' + name);
        - language: python
          code: |
            from flask import render_template_string, request
            def hello():
                return render_template_string("Hello " + request.args["name"])
        - { language: php, code: 'eval("return " . $_POST["formula"] . ";");' }
      good:
        - app.post('/', (req, res) => res.json(JSON.parse(req.body.formula)));
        - export const getter = (name) => new Function('row', 'return row[' + JSON.stringify(name) + ']');
        - "app.get('/', (req, res) => users.findAll({ where: { id: req.params.id } }));"

  - id: security/unsafe-reflection
    description: A request cannot choose which class, module or method runs
    severity: high
    languages: *all
    cwe: [CWE-470, CWE-94]
    triggers:
      - flow: { sources: [request, parameter], sinks: [reflection] }
    message: '`$source` ($origin) chooses what `$sink` loads or calls'
    suggestion: Look `$source` up in a fixed table of the allowed choices.
    wrong_if: '`$source` is checked against a fixed list before it gets here'
    examples:
      bad:
        - { language: ruby, code: 'def act; record.send(params[:action_name]); end' }
        - {
            language: java,
            code: 'class A { void load(@RequestParam String kind) throws Exception { Class.forName(kind); } }',
          }
      good:
        - {
            language: ruby,
            code: 'def act; return unless %w[start stop].include?(params[:step]); record.send(params[:step]); end',
          }

  - id: security/unsafe-deserialisation
    description: Outside data is never given to a deserialiser that can build any object
    severity: critical
    languages: *all
    cwe: [CWE-502]
    triggers:
      - flow: { sources: [request, parameter], sinks: [deserialise] }
      - pattern: '\byaml\.(?:unsafe_load\(|load(?:_all)?\([^,()]*(?:\([^()]*\))?(?:,\s*(?:Loader\s*=\s*)?(?:yaml\.)?(?:Unsafe)?Loader)?\))'
        languages: [python]
        certainty: likely
        message: This YAML loader builds any Python object that the document names
      - pattern: '\.(enableDefaultTyping\(|addPermission\(AnyTypePermission)|\bTypeNameHandling\.(?:All|Auto|Objects)\b'
        languages: [java, kotlin, csharp]
        certainty: likely
        message: This setting lets a document name any class for the deserialiser to build
    unless:
      - pattern: 'ruamel'
        within: file
    message: '`$source` ($origin) reaches `$sink`, which can build objects that run code'
    suggestion: Read it with a format that holds only data, such as JSON or a safe YAML loader.
    wrong_if: the data is signed or written by this program, and that is checked first
    examples:
      bad:
        - {
            language: python,
            code: "import pickle, base64\ndef load(request):\n    return pickle.loads(base64.b64decode(request.COOKIES['cart']))",
          }
        - { language: python, code: 'config = yaml.load(stream.read())' }
        - { language: php, code: '$cart = unserialize($_COOKIE["cart"]);' }
      good:
        - {
            language: python,
            code: "def load(request):\n    return yaml.load(request.POST['cart'], Loader=yaml.SafeLoader)",
          }

  - id: security/regex-injection
    description: A request cannot supply a regular expression
    severity: medium
    languages: *all
    cwe: [CWE-1333, CWE-400]
    triggers:
      - flow: { sinks: [regex] }
    message: '`$source` ($origin) becomes a regular expression in `$sink`, and a crafted one can stall the process'
    suggestion: Escape `$source` before it goes into the pattern, or search for it as plain text.
    wrong_if: only trusted users can send this request
    examples:
      bad:
        - app.get('/', (req, res) => names.filter((name) => new RegExp(req.query.q).test(name)));
      good:
        - app.get('/', (req, res) => new RegExp(escapeRegExp(req.query.q)));

  - id: security/unbounded-allocation
    description: A request cannot choose how much memory is allocated
    severity: medium
    languages: *all
    cwe: [CWE-770, CWE-400]
    triggers:
      - flow: { sinks: [size] }
      - pattern: '\b(?:io|ioutil)\.ReadAll\(((?:r|req|request|c\.Request)\.Body|gz\w*|gr|zr)\)'
        languages: [go]
        certainty: likely
        message: All of `$1` is read into memory, however large it is
    unless:
      - pattern: 'MaxBytes(Reader|Handler)|LimitReader'
        within: file
    message: '`$source` ($origin) sets how much `$sink` allocates'
    suggestion: Refuse anything above a fixed size.
    wrong_if: the size is limited before it gets here
    examples:
      bad:
        - app.get('/', (req, res) => res.end(Buffer.alloc(req.query.bytes)));
      good:
        - app.get('/', (req, res) => { if (req.query.bytes > 4096) return; res.end(Buffer.alloc(req.query.bytes)); });

  - id: security/buffer-constructor
    description: A Buffer is made with a function that says whether it takes content or a size
    severity: medium
    languages: [javascript, typescript]
    cwe: [CWE-908, CWE-770]
    in: code
    triggers:
      - pattern: '\bnew Buffer\(([a-z_$][\w.]*)\)'
        certainty: likely
    message: If `$1` is a number, new Buffer allocates that many bytes instead of holding it, and old runtimes leave them unwiped
    suggestion: Use `Buffer.from($1)` for content, or `Buffer.alloc($1)` for a size.
    wrong_if: the type of `$1` is checked before this line
    examples:
      bad: ['const bytes = new Buffer(part);']
      good: ['const bytes = Buffer.from(part);']
