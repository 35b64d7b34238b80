id: security/code-injection
description: Outside data is never run as code or compiled as a template
severity: critical
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
# Advisories file templates and expressions under any of the first five. The last is for MongoDB's `$where`.
cwe: [CWE-94, CWE-95, CWE-1336, CWE-917, CWE-77, CWE-943]
in: code
triggers:
  - flow: { sources: [request, page, stored, parameter], sinks: [code] }
  - flow: { sources: [request, stored, parameter], sinks: [template] }
    message: '`$source` ($origin) becomes the text of a template that `$sink` runs'
  - pattern: '\bbuildConstraintViolationWithTemplate\(\s*((?:\w+\.getMessage\(\)|"[^"]*"\s*\+\s*[a-z]\w*|String\.format\())'
    languages: [java, kotlin]
    certainty: likely
    message: The validation message is an expression template, so input that `$1` repeats is run as code
  - tool: shape
    languages: [go]
    args:
      is: $_.Parse($TEXT)
      text: sprig\.(?:Txt|Generic)?FuncMap\(
      $TEXT: { fact: parameter, as: source }
    message: The caller's template `$TEXT` gets all of Sprig's functions, and `env` reads this process's secrets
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
    - certainty: likely
      language: go
      code: |
        package a
        func Compile(text string) { template.New("step").Funcs(sprig.TxtFuncMap()).Parse(text) }
    - certainty: likely
      code: export const fill = (text) => text.replace(/<%=(\w.)%>/g, (whole, sum) => eval(sum));
    - certainty: likely
      language: java
      code: 'public class A { public void render(String text) { Velocity.evaluate(values, out, "mail", text); } }'
  good:
    - language: typescript
      code: 'export const draw = (tag: unknown, props: string) => (tag as Function).call(null, props);'
    - app.post('/', (req, res) => res.json(JSON.parse(req.body.formula)));
    - export const getter = (name) => new Function('row', 'return row[' + JSON.stringify(name) + ']');
    - "app.get('/', (req, res) => users.findAll({ where: { id: req.params.id } }));"
