version: 1
definitions:
  - &all [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: security/xss
    description: Outside data is escaped before it becomes HTML
    severity: high
    languages: *all
    cwe: [CWE-79]
    triggers:
      - flow: { sources: [request, page, stored, parameter], sinks: [html] }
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
      good:
        - app.get('/', (req, res) => res.send('<h1>Hello ' + escapeHtml(req.query.name) + '</h1>'));
        - "app.get('/', (req, res) => res.send({ name: req.query.name }));"
        - title.textContent = location.hash;
        - title.innerHTML = location.hash.replace(/&/g, '&amp;').replace(/</g, '&lt;');
        - { language: php, code: 'echo htmlspecialchars($_GET["name"]);' }

  - id: security/unescaped-markup
    description: Values are escaped as HTML is put together
    severity: medium
    languages: *all
    cwe: [CWE-79, CWE-116]
    max_per_file: 3
    triggers:
      - flow: { sources: [request, page, stored, parameter], sinks: [markup] }
        certainty: likely
    message: '`$source` ($origin) is put into HTML without escaping'
    suggestion: Escape `$source` for HTML here, quotes included.
    wrong_if: '`$source` is already escaped, or this text never reaches a browser'
    examples:
      bad:
        - export const link = (address) => `<a href="${address}">more</a>`;
        - { language: python, code: "def hello(request):\n    return '<p>Hello {}</p>'.format(request.GET['name'])" }
      good:
        - export const link = (address) => `<a href="${escape(address)}">more</a>`;
        - export const link = (address) => html`<a href="${address}">more</a>`;

  - id: security/ssrf
    description: A request cannot choose which host the server contacts
    severity: high
    languages: *all
    cwe: [CWE-918]
    triggers:
      - flow: { sinks: [url] }
    message: '`$source` ($origin) chooses the host that `$sink` contacts, which can be an internal one'
    suggestion: Parse the address, and refuse it unless its host is on a fixed list.
    wrong_if: the host is checked before it gets here, or the server cannot reach anything private
    examples:
      bad:
        - app.get('/', async (req, res) => res.json(await fetch(req.query.url)));
        - {
            language: python,
            code: "import requests\ndef get(request):\n    requests.get('https://' + request.GET['host'] + '/status')",
          }
      good:
        - app.get('/', (req, res) => fetch('https://api.example.com/users/' + req.query.id));
        - |
          app.get('/', (req, res) => {
            if (new URL(req.query.url).hostname !== 'api.example.com') return;
            fetch(req.query.url);
          });

  - id: security/open-redirect
    description: Outside data cannot redirect a user to another site
    severity: medium
    languages: *all
    cwe: [CWE-601]
    max_per_file: 3
    triggers:
      - flow: { sources: [request, page], sinks: [redirect] }
    message: '`$source` ($origin) chooses where `$sink` sends the user, which can be another site'
    suggestion: Allow only paths that start with a single / and no backslash, or hosts on a fixed list.
    wrong_if: the address is checked before it gets here
    examples:
      bad:
        - app.get('/', (req, res) => res.redirect(req.query.next));
        - "http.createServer((req, res) => res.writeHead(301, { Location: req.url + '/' }));"
        - { language: php, code: 'header("Location: " . $_GET["next"]);' }
      good:
        - app.get('/', (req, res) => res.redirect('/search?q=' + req.query.q));

  - id: security/loose-host-check
    description: A host is compared whole, not by a part of its text
    severity: medium
    languages: *all
    cwe: [CWE-20, CWE-601, CWE-918]
    triggers:
      - tool: loose-host-check
    message: "`$address` is matched against `$host` as a piece of text, which an attacker's own host name can also contain"
    suggestion: Parse the address, and compare its host with `$host` exactly, or by a suffix that starts with a dot.
    wrong_if: nothing is trusted because of this test
    examples:
      bad:
        - if (origin.endsWith('example.com')) allow();
        - { language: python, code: "if 'example.com' in url:\n    allow()" }
      good:
        - if (hostname === 'example.com' || hostname.endsWith('.example.com')) allow();

  - id: security/loose-redirect-check
    description: A test for a local address also refuses // and /\
    severity: medium
    languages: *all
    cwe: [CWE-601]
    triggers:
      - tool: loose-redirect-check
    message: '`$address` counts as local when it starts with /, but browsers read /\host as another site'
    suggestion: Also refuse an address whose second character is / or \.
    wrong_if: backslashes are refused or replaced before this test
    examples:
      bad: ["const target = (returnTo) => (returnTo.startsWith('/') && !returnTo.startsWith('//') ? returnTo : '/');"]
      good:
        - |
          const target = (returnTo) => (returnTo.startsWith('/') && !'/\\'.includes(returnTo[1]) ? returnTo : '/');

  - id: security/partial-scheme-check
    description: A check for script addresses covers every scheme that can run code
    severity: medium
    languages: *all
    cwe: [CWE-184, CWE-20, CWE-79]
    triggers:
      - tool: partial-scheme-check
    message: 'This test refuses javascript: addresses but not $missing'
    suggestion: 'Allow only the schemes that you need, such as http:, https: and mailto:.'
    wrong_if: the other schemes are refused elsewhere
    examples:
      bad: ["const unsafe = (href) => href.startsWith('javascript:');"]
      good:
        [
          "const unsafe = (href) => href.startsWith('javascript:') || href.startsWith('data:') || href.startsWith('vbscript:');",
        ]

  - id: security/flawed-escape
    description: Escaping covers every occurrence and cannot be undone by the input
    severity: medium
    languages: *all
    cwe: [CWE-116, CWE-20]
    triggers:
      - tool: flawed-escape
    message: Replacing `$pattern` in `$value` $flaw
    suggestion: Use a library's escaping function, or replace every occurrence, starting with the escape character.
    wrong_if: '`$value` never comes from outside the program'
    examples:
      bad:
        - code: const safe = name.replace('<', '&lt;');
          fixed: const safe = name.replaceAll('<', '&lt;');
        - const quoted = name.replace(/"/g, '\\"');
        - const inside = name.replace(/\.\.\//g, '');
      good:
        - const quoted = name.replace(/\\/g, '\\\\').replace(/"/g, '\\"');
        - const title = name.replace('-', ' ');

  - id: security/prototype-pollution
    description: Deep merges and path setters refuse keys that lead to a prototype
    severity: high
    languages: [javascript, typescript]
    cwe: [CWE-1321]
    max_per_file: 5
    triggers:
      - tool: polluting-write
        where: { guard: none }
    message: $function writes `$write` after following computed keys, so a key of __proto__ changes every object
    suggestion: Skip the keys __proto__, constructor and prototype, or use a Map.
    wrong_if: '`$key` never comes from outside the program'
    examples:
      bad:
        - |
          function merge(into, from) {
            for (const name in from) {
              if (typeof from[name] === 'object') merge(into[name], from[name]);
              else into[name] = from[name];
            }
          }
        - |
          function put(tree, path, value) {
            const steps = path.split('.'), last = steps.pop();
            for (const step of steps) tree = tree[step] ??= {};
            tree[last] = value;
          }
        - app.post('/', (req, res) => { settings[req.body.group][req.body.name] = req.body.value; });
      good:
        - function copy(into, from) { for (const name in from) into[name] = from[name]; }
        - |
          const UNSAFE = new Set(['__proto__', 'constructor', 'prototype']);
          function merge(into, from) {
            for (const name in from) {
              if (UNSAFE.has(name)) continue;
              if (typeof from[name] === 'object') merge(into[name], from[name]);
              else into[name] = from[name];
            }
          }

  - id: security/partial-prototype-guard
    description: A guard against prototype pollution covers constructor.prototype too
    severity: medium
    languages: [javascript, typescript]
    cwe: [CWE-1321]
    triggers:
      - tool: polluting-write
        where: { guard: partial }
    message: $function refuses __proto__, but `$write` can still reach a prototype through constructor.prototype
    suggestion: Skip the keys constructor and prototype too.
    wrong_if: $function never steps into a function's properties
    examples:
      bad:
        - |
          function put(tree, steps, last, value) {
            if (steps.includes('__proto__')) return;
            for (const step of steps) tree = tree[step];
            tree[last] = value;
          }
      good:
        - |
          function put(tree, steps, last, value) {
            if (steps.includes('__proto__') || steps.includes('constructor')) return;
            for (const step of steps) tree = tree[step];
            tree[last] = value;
          }

  - id: security/logged-secret
    description: Credentials stay out of logs
    severity: high
    languages: *all
    cwe: [CWE-532]
    triggers:
      - tool: logged-secret
    message: '`$name` is written to the log by `$logger`'
    suggestion: Leave `$name` out, or log only whether it is set.
    wrong_if: '`$name` does not hold a real credential here'
    examples:
      bad:
        - console.log(`signing in ${user.name} with ${user.password}`);
        - { language: go, code: "package a\nfunc f() { log.Printf(\"got %s\", accessToken) }" }
      good:
        - console.log('password set:', password !== undefined, hasPassword);
