id: security/regex-injection
description: A request cannot supply a regular expression
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-1333, CWE-400]
triggers:
  - flow: { sinks: [regex] }
message: '`$source` ($origin) becomes a regular expression in `$sink`, and a crafted one can stall the process'
suggestion: Escape `$source` before it goes into the pattern, or search for it as plain text.
wrong_if: only trusted users can send this request
examples:
  bad:
    - certainty: proved
      code: app.get('/', (req, res) => names.filter((name) => new RegExp(req.query.q).test(name)));
  good:
    - app.get('/', (req, res) => new RegExp(_.escapeRegExp(req.query.q)));
