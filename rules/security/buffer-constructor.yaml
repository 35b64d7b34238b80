id: security/buffer-constructor
description: A Buffer is made with a function that says whether it takes content or a size
severity: medium
languages: [javascript, typescript]
cwe: [CWE-908, CWE-770]
in: code
triggers:
  - pattern: '\bnew Buffer\(([a-z_$][\w.]*)\)'
    certainty: likely
unless:
  # A size is meant.
  - pattern: '(?i)new Buffer\([\w.]*(length|size|len)\)'
message: If `$1` is a number, new Buffer allocates that many bytes instead of holding it, and old runtimes leave them unwiped
suggestion: Use `Buffer.from($1)` for content, or `Buffer.alloc($1)` for a size.
wrong_if: the type of `$1` is checked before this line
examples:
  bad: [{ certainty: likely, code: 'const bytes = new Buffer(part);' }]
  good: ['const bytes = Buffer.from(part);']
