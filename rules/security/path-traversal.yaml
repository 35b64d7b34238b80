id: security/path-traversal
description: Outside data cannot steer a file path out of its folder
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-22]
max_per_file: 4
triggers:
  - flow: { sources: [request, parameter], sinks: [path, join] }
  - flow: { sinks: [view] }
    certainty: likely
    message: "All of `$source` ($origin) is given to `$sink`, so a client can set the template engine's options, such as the file that is the layout"
message: '`$source` ($origin) reaches the path given to `$sink`, where ../ leads out of the folder'
suggestion: Resolve the path, and refuse it unless it lies inside the intended folder.
wrong_if: '`$source` cannot contain .. or an absolute path when it gets here'
examples:
  bad:
    - certainty: proved
      code: |
        const fs = require('fs'), path = require('path');
        http.createServer((incoming, outgoing) => fs.createReadStream(path.join(root, incoming.url)).pipe(outgoing));
    - {
        certainty: likely,
        language: python,
        code: "def get(request):\n    return open(os.path.join(ROOT, request.GET['name'])).read()",
      }
    - {
        certainty: proved,
        language: go,
        code: "package a\nfunc get(r *http.Request) { os.ReadFile(filepath.Join(root, r.FormValue(\"name\"))) }",
      }
    - { certainty: proved, language: php, code: 'include "pages/" . $_GET["page"];' }
    - certainty: likely
      code: "app.post('/', (req, res) => res.render('note', { ...req.body }));"
    # In an application, no other project calls it.
    - language: php
      certainty: suspected
      files: { composer.json: '{ "type": "project" }' }
      code: |
        function icon($name) { return file_get_contents(ICONS . '/' . $name); }
    - certainty: likely
      code: "exports.serve = (pathname, done) => fs.readFile('.' + pathname, done); http.createServer(answer);"
  good:
    - "app.post('/', (req, res) => res.render('note', { title: req.body.title }));"
    - |
      app.get('/', (req, res) => {
        const file = path.join(root, req.query.name);
        if (!path.resolve(file).startsWith(root + path.sep)) return res.sendStatus(403);
        fs.createReadStream(file).pipe(res);
      });
    - app.get('/', (req, res) => fs.readFileSync(path.join(root, path.basename(req.query.name))));
    - "app.get('/', (req, res) => res.sendFile(req.query.name, { root }));"
