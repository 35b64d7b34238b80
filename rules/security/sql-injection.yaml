id: security/sql-injection
description: Outside data reaches SQL only as a bound parameter
severity: critical
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-89]
in: code
triggers:
  - flow: { sources: [request, parameter], sinks: [sql, statement] }
  - pattern: '@(?:Select|Insert|Update|Delete)\(.{0,400}(?:=|LIKE|like|IN ?\(|in ?\() ?''?%?\$\{(?<source>[\w.]{1,60})\}'
    languages: [java]
    certainty: likely
    message: MyBatis pastes `$source` into the SQL, and binds only what is written with `#`
message: '`$source` ($origin) becomes part of the SQL in `$sink`'
suggestion: Put a placeholder in the SQL, and pass `$source` as a bound parameter.
wrong_if: '`$source` is a number, or is checked against a fixed list, before it gets here'
examples:
  bad:
    - certainty: proved
      code: app.get('/', (req, res) => store.query(`SELECT * FROM users WHERE id = ${req.params.id}`));
    - certainty: proved
      language: python
      code: |
        @app.route("/user/<name>")
        def user(name):
            sql = "SELECT * FROM users WHERE name = '%s'" % name
            cursor.execute(sql)
    - certainty: proved
      language: java
      code: |
        class A { Statement statement; void find(@RequestParam String name) throws Exception {
          StringBuilder sql = new StringBuilder("SELECT * FROM t WHERE ");
          sql.append("name = '").append(name).append("'");
          statement.executeQuery(sql.toString()); } }
    - certainty: proved
      language: go
      code: |
        package a
        func find(db *sql.DB, r *http.Request) { db.Query("SELECT * FROM t WHERE id = " + r.URL.Query().Get("id")) }
    - certainty: proved
      language: csharp
      code: |
        class A { void Find() { new SqlCommand("SELECT * FROM t WHERE id = " + Request.Query["id"]); } }
    - {
        certainty: proved,
        language: php,
        code: '$id = $_GET["id"]; $rows = run_query("SELECT * FROM t WHERE id = $id");',
      }
    - { certainty: proved, language: ruby, code: 'def find; User.where("name = ''#{params[:name]}''"); end' }
    - certainty: likely
      language: java
      code: |
        interface Users { @Select("SELECT * FROM users WHERE name = '${name}'") User find(String name); }
    - certainty: likely
      language: go
      code: |
        package a
        func List(db *sql.DB, sortBy string) { db.Order(sortBy) }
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
