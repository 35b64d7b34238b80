id: security/query-injection
description: Outside data cannot change the meaning of a document, XPath or LDAP query
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-943, CWE-643, CWE-90]
triggers:
  - flow: { sources: [request, parameter], sinks: [query] }
  - flow: { sinks: [nosql] }
    message: '`$source` ($origin) can be an object with query operators when it reaches `$sink`'
message: '`$source` ($origin) becomes part of the query that `$sink` runs'
suggestion: Make sure that `$source` is a plain string, and escape or bind it.
wrong_if: a schema has already checked `$source`
examples:
  bad:
    - certainty: likely
      code: "app.post('/', (req, res) => users.findOne({ name: req.body.name, token: req.body.token }));"
    - {
        certainty: likely,
        language: python,
        code: "def find(request):\n    tree.xpath(\"//user[@name='\" + request.GET['name'] + \"']\")",
      }
    - certainty: likely
      language: go
      code: |
        package a
        func (d *Directory) Find(user string) { ldap.NewSearchRequest(d.base, 2, 0, 0, 0, false, fmt.Sprintf(d.filter, user)) }
  good:
    - "app.post('/', (req, res) => users.findOne({ name: String(req.body.name) }));"
