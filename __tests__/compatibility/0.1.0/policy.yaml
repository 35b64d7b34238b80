version: 1
scope:
  include: ['**']
  exclude: ['legacy/**']
min_severity: medium
context_lines: 5
max_line_comments: 10
model:
  budget: 120
  min_confidence: 0.5
  context: [function, structure, definitions, callers, tools]
  find_faults: true
definitions:
  web: &web [javascript, typescript]
rules:
  - id: team/unsafe
    description: Nothing calls unsafe
    severity: critical
    languages: *web
    in: code
    cwe: [CWE-676]
    triggers: [{ pattern: 'unsafe\((\w+)\)' }]
    message: $1 is passed to unsafe
    suggestion: Call safe instead.
    wrong_if: $1 is a constant
    fix: safe($1)
    examples:
      bad: [{ code: 'unsafe(a);', fixed: 'safe(a);', line: 1 }]
      good: ['// unsafe(a);', { before: 'unsafe(a);', after: 'if (a) unsafe(a);' }]
  - id: team/lock-released
    description: Whoever takes a lock releases it
    languages: *web
    roles: [source, test]
    severity: high
    max_per_file: 2
    triggers:
      - { ast: $LOCK.acquire($$$), where: { LOCK: '(?i)lock|mutex' }, certainty: likely }
    actions: [{ pattern: 'work', within: function }]
    unless: [{ ast: $LOCK.release(), within: function }]
    examples:
      bad: ['function f() { mutex.acquire(); work(); }']
      good: ['function f() { mutex.acquire(); work(); mutex.release(); }', 'function f() { mutex.acquire(); }']
  - id: team/ledger-input
    description: Request data is checked before it reaches the ledger
    languages: [javascript]
    severity: critical
    triggers:
      - flow: { sources: [request, 'queue.receive()'], sinks: ['ledger.post(0)', shell], sanitizers: ['checkEntry()'] }
    message: $source reaches $sink unchecked
    examples:
      bad: ["app.post('/', (req, res) => ledger.post(req.body.entry));", 'ledger.post(queue.receive());']
      good: ["app.post('/', (req, res) => ledger.post(checkEntry(req.body.entry)));"]
  - id: team/query-timeout
    description: Every query has a timeout
    languages: [typescript]
    paths: ['src/**']
    triggers: [{ ast: db.query($$$) }]
    ask: Does this query run without any timeout?
  - id: correctness/debug-leftover
    severity: 'off'
