id: security/code-injection
description: Outside data is never run as code or compiled as a template
severity: critical
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
# The second is for MongoDB's `$where`.
cwe: [CWE-94, CWE-943]
triggers:
  - flow: { sources: [request, page, stored, parameter], sinks: [code] }
  - flow: { sources: [request, stored, parameter], sinks: [template] }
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
    - certainty: proved
      code: app.post('/', (req, res) => res.json(eval(req.body.formula)));
    - certainty: likely
      code: export const getter = (name) => new Function('row', 'return row.' + name);
    - certainty: proved
      language: python
      code: |
        from flask import render_template_string, request
        def hello():
            return render_template_string("Hello " + request.args["name"])
    - { certainty: proved, language: php, code: 'eval("return " . $_POST["formula"] . ";");' }
  good:
    - app.post('/', (req, res) => res.json(JSON.parse(req.body.formula)));
    - export const getter = (name) => new Function('row', 'return row[' + JSON.stringify(name) + ']');
    - "app.get('/', (req, res) => users.findAll({ where: { id: req.params.id } }));"
