id: security/unbounded-allocation
description: A request cannot choose how much memory is allocated
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-770, CWE-400]
in: code
triggers:
  - flow: { sinks: [size] }
  - pattern: '\b(?:io|ioutil)\.ReadAll\(((?:r|req|request|c\.Request)\.Body|gz\w*|gr|zr)\)'
    languages: [go]
    certainty: likely
    message: All of `$1` is read into memory, however large it is
unless:
  - pattern: 'MaxBytes(Reader|Handler)|LimitReader'
    within: file
message: '`$source` ($origin) sets how much `$sink` allocates'
suggestion: Refuse anything above a fixed size.
wrong_if: the size is limited before it gets here
examples:
  bad:
    - certainty: proved
      code: app.get('/', (req, res) => res.end(Buffer.alloc(req.query.bytes)));
  good:
    - app.get('/', (req, res) => { if (req.query.bytes > 4096) return; res.end(Buffer.alloc(req.query.bytes)); });
