id: security/xss
description: Outside data is escaped before it becomes HTML
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby, html]
cwe: [CWE-79]
triggers:
  - flow: { sources: [request, page, stored, parameter], sinks: [html] }
    languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
  - tool: unescaped-output
    args: { of: request }
    message: '`$source` (request data) is printed without escaping, so it is read as HTML'
message: '`$source` ($origin) reaches `$sink`, where it is read as HTML'
suggestion: Escape `$source` for HTML, or set it as text.
wrong_if: '`$source` is always markup that this project wrote or has sanitised'
examples:
  bad:
    - app.get('/', (req, res) => res.send('<h1>Hello ' + req.query.name + '</h1>'));
    - title.innerHTML = decodeURIComponent(location.hash.slice(1));
    - 'export const Note = ({ note }) => <p dangerouslySetInnerHTML={{ __html: note.body }} />;'
    - { language: php, code: 'echo "Hello " . $_GET["name"];' }
    - language: java
      code: |
        class A { void doGet(HttpServletRequest q, HttpServletResponse r) throws Exception { r.getWriter().print(q.getParameter("name")); } }
    - { language: html, code: '<p>{{ request.args.name|safe }}</p>' }
  good:
    - app.get('/', (req, res) => res.send('<h1>Hello ' + require('escape-html')(req.query.name) + '</h1>'));
    - "app.get('/', (req, res) => res.send({ name: req.query.name }));"
    - title.textContent = location.hash;
    - title.innerHTML = location.hash.replace(/&/g, '&amp;').replace(/</g, '&lt;');
    - { language: php, code: 'echo htmlspecialchars($_GET["name"]);' }
