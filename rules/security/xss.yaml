id: security/xss
description: Outside data is escaped before it becomes HTML
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby, html]
cwe: [CWE-79]
max_per_file: 5
triggers:
  - flow: { sources: [request, page, stored, parameter], sinks: [html] }
    languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
  - tool: rendered-value
    languages: [javascript, typescript, python, php]
    message: '`$source` ($origin) is given to $template as `$sink`, which prints it without escaping'
  - tool: unescaped-output
    args: { of: request }
    message: '`$source` (request data) is printed without escaping, so it is read as HTML'
message: '`$source` ($origin) reaches `$sink`, where it is read as HTML'
suggestion: Escape `$source` for HTML, or set it as text.
wrong_if: '`$source` is always markup that this project wrote or has sanitised'
examples:
  bad:
    - certainty: proved
      code: app.get('/', (req, res) => res.send('<h1>Hello ' + req.query.name + '</h1>'));
    - certainty: proved
      code: title.innerHTML = decodeURIComponent(location.hash.slice(1));
    - certainty: likely
      code: 'export const Note = ({ note }) => <p dangerouslySetInnerHTML={{ __html: note.body }} />;'
    - { certainty: proved, language: php, code: 'echo "Hello " . $_GET["name"];' }
    - certainty: proved
      language: java
      code: |
        class A { void doGet(HttpServletRequest q, HttpServletResponse r) throws Exception { r.getWriter().print(q.getParameter("name")); } }
    - { certainty: proved, language: html, code: '<p>{{ request.args.name|safe }}</p>' }
    - language: python
      certainty: likely
      files: { templates/shop/search.html: '<p>{{ words|safe }}</p>' }
      code: |
        def search(request):
            return render(request, 'shop/search.html', {'words': request.GET['q']})
    - language: javascript
      certainty: likely
      files: { views/search.ejs: '<p><%- words %></p>' }
      code: "app.get('/', (req, res) => res.render('search', { words: req.query.q }));"
    - language: php
      certainty: likely
      files: { resources/views/shop/search.blade.php: '<p>{!! $words !!}</p>' }
      code: |
        function search(Request $request) { return view('shop.search', ['words' => $request->input('q')]); }
  good:
    - language: python
      files: { templates/search.html: '<p>{{ words }} {{ words|escape|safe }} {{ banner|safe }}</p>' }
      code: |
        def search(request):
            return render(request, 'search.html', {'words': request.GET['q'], 'banner': BANNER})
    - app.get('/', (req, res) => res.send('<h1>Hello ' + require('escape-html')(req.query.name) + '</h1>'));
    - "app.get('/', (req, res) => res.send({ name: req.query.name }));"
    - title.textContent = location.hash;
    - title.innerHTML = location.hash.replace(/&/g, '&amp;').replace(/</g, '&lt;');
    - { language: php, code: 'echo htmlspecialchars($_GET["name"]);' }
