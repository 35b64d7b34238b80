id: security/unescaped-template
description: HTML is rendered by a template engine that escapes its values
severity: medium
languages: [python, go]
cwe: [CWE-79, CWE-116]
max_per_file: 1
triggers:
  - tool: shape
    languages: [python]
    args:
      is: ['Environment(...)', 'jinja2.Environment(...)']
      text: loader
      all: [{ source: jinja2 }, { source: '\.html?["'']' }]
      not:
        [
          { source: 'autoescape(?! ?= ?False)' },
          { text: '\*\*' },
          { function: { name: '(?i)\w*(config|settings)\w*' } },
        ]
    message: Jinja escapes nothing unless `autoescape` is on, so markup in a value becomes part of the page
  - tool: shape
    languages: [go]
    args:
      is: $_.{Execute(Template)?}($OUT, ...)
      $OUT: { type: '(http\.)?ResponseWriter' }
      all: [{ source: '"text/template"' }, { source: '(?i)<html|<body|\.html"|text/html' }]
      not: { source: '"html/template"|HTMLEscape|EscapeString' }
message: '`text/template` escapes nothing, so markup in a value becomes part of the page'
suggestion: Pass `autoescape=True` to Jinja. In Go, import `html/template`.
wrong_if: the templates escape each value themselves, or get none that a user wrote
examples:
  bad:
    - certainty: likely
      code: |
        from jinja2 import Environment
        page = Environment(loader=files).get_template('error.html')
    - language: go
      certainty: likely
      code: |
        package a
        import "text/template"
        var page = template.Must(template.ParseFiles("error.html"))
        func show(w http.ResponseWriter, name string) { page.Execute(w, name) }
  good:
    - |
      from jinja2 import Environment
      HELP = 'guide.html'
      def write_config(): return Environment(loader=files).get_template(name)
    - |
      from jinja2 import Environment
      page = Environment(loader=files, autoescape=True).get_template('error.html')
    - |
      from jinja2 import Environment
      settings = Environment(loader=files).get_template('nginx.conf')
