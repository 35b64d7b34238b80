id: trap/operator-precedence
description: An operator binds more tightly than the code assumes
severity: high
languages: [javascript, typescript, php, c, cpp, csharp, kotlin, java, python, ruby]
cwe: CWE-783
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript, php]
    args:
      is: $INNER {in|instanceof} $_
      $INNER: { is: '!$_', all: [&bare { not: { fact: parenthesized } }] }
      not: { source: <\?php }
    message: In `$0`, the `!` applies to the left side alone, so the test is always false
  - tool: shape
    languages: [javascript, typescript, php, c, cpp]
    args:
      is: $INNER {[!=]==?|[<>]=?} $OTHER
      $INNER: { is: '!$VALUE', not: ['!(!$_)', { fact: parenthesized }] }
      $OTHER: [{ kind: string }, { kind: number, not: { literal: '[01]' } }]
    message: In `$0`, the `!` applies to `$VALUE` alone, so a boolean is compared with $OTHER
  - tool: shape
    languages: [javascript, typescript, php, c, cpp]
    args:
      is: $_ {[&|^]} $INNER
      $INNER:
        is: $MASK {[!=]==?} $_
        all: [*bare]
        $MASK: [{ kind: number }, { name: '[A-Z][A-Z_\d]+' }]
  - tool: shape
    languages: [javascript, typescript, php, csharp]
    args:
      is: $INNER ?? $_
      $INNER: { kind: binary, op: '[.]|[!=]==?|[<>]=?', is: *bare }
    message: In `$0`, `$INNER` is worked out first and is never null, so the default is never used
  - tool: shape
    languages: [javascript, typescript, csharp]
    args:
      is: $INNER {\?\?|\|\|} $DEFAULT
      $INNER:
        is: $TEXT + $_
        all: [*bare]
        $TEXT: { has: { kind: string, literal: .+ }, kind: string|binary }
      $DEFAULT: { kind: string }
    message: In `$0`, `$INNER` is worked out first and is never empty, so the default is never used
  - tool: shape
    languages: [javascript, typescript, php, kotlin]
    args:
      is: $_ {\?\?|\?:|\|\|} $INNER
      $INNER:
        is: 0 {[-+*/]|[<>]=?|===?} $_
        all: [*bare]
        not: { right: { kind: name|member|call }, op: '[-<>=]+' }
    message: In `$0`, `$INNER` is worked out first, so the operation applies only to the default
  - tool: shape
    languages: [javascript, typescript, php]
    args:
      kind: if
      op: '\? :'
      condition:
        as: INNER
        kind: binary
        op: '[+.]'
        child: { kind: string, literal: .+ }
        is: *bare
    message: The condition here is all of `$INNER`, which is never empty, so the first branch is always taken
  - tool: shape
    languages: [java, javascript, typescript, csharp]
    args:
      is: $INNER {[!=]==?} null
      $INNER: { is: $TEXT + $_, $TEXT: { kind: string }, all: [*bare] }
  - tool: shape
    languages: [c, cpp, php, javascript, typescript]
    args:
      is: $_ = $INNER
      role: condition
      not: { fact: declares }
      $INNER:
        is: $CALL {[<>]=?|[!=]==?} $_
        $CALL: { kind: call, not: { name: count|strlen|sizeof } }
        all: [*bare]
    message: In `$0`, the variable gets the outcome of the comparison, and not the result of `$CALL`
  - tool: shape
    languages: [python]
    args:
      kind: binary
      op: ([<>!=]=|[<>]) ([<>!=]=|[<>])
      child: { as: INNER, kind: binary, op: '[&|]', is: *bare }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: await $INNER
      $INNER:
        is: $CALL.{json|text|data|rows|length}
        $CALL:
          kind: call
          name: fetch|get|post|query|find\w*
          not: { callee: { object: { sort: map } } }
    message: '`await` applies to all of `$INNER`, so the property is read from the promise and is undefined'
  - tool: shape
    languages: [javascript, typescript]
    args: { is: 'await fetch(...).{json|text}()' }
    message: '`await` applies to the whole chain, so the method is called on the promise, which lacks it'
  - tool: shape
    languages: [php, ruby]
    args:
      is: $INNER && $LAST
      $INNER: { kind: assign, is: *bare }
      fact: discarded
      $LAST: [{ kind: binary|unary }, { kind: name }]
    message: In `$0`, the assignment comes first, so `$LAST` has no part in the value
message: In `$0`, `$INNER` is worked out first
suggestion: Add parentheses around the part that is meant to come first.
wrong_if: that order is meant
examples:
  bad:
    - { certainty: likely, code: if (!key in cache) load(key); }
    - { certainty: likely, code: if (!status === 'done') wait(); }
    - { certainty: likely, code: const total = count ?? 0 + 1; }
    - { certainty: likely, code: const label = 'Hello ' + name || 'guest'; }
    - { certainty: likely, code: "const label = 'Status: ' + ok ? 'up' : 'down';" }
    - { certainty: likely, code: 'async function f() { return await fetch(url).json(); }' }
    - { language: c, certainty: likely, code: 'int f(int mode) { return mode & 4 == 0; }' }
    - language: c
      certainty: likely
      code: void f(int n) { if (n = read(fd, b, 9) < 0) fail(); }
    - { language: php, certainty: likely, code: "$title = 'Page ' . $names[$id] ?? 'unknown';" }
    - { language: php, certainty: likely, code: $valid = $hasName and $hasMail; }
    - language: python
      certainty: likely
      code: rows = table[table.age > 18 & table.age < 65]
    - language: java
      certainty: likely
      code: 'class A { boolean f() { return "id: " + id == null; } }'
    - { certainty: likely, code: 'async function f() { return await axios.get(url).data; }' }
  good:
    - if (!(key in cache) || !a === !b) load((count ?? 0) + 1);
    - language: c
      code: void f(int n) { if ((n = read(fd, b, 9)) < 0 && (n & 4) == 0) fail(); }
