id: trap/identity-for-equality
description: Two values are compared by identity, or by an equality that ignores their content
severity: high
languages: [java, kotlin, python, javascript, typescript, c, cpp, go]
cwe: CWE-597
max_per_file: 3
triggers:
  - tool: shape
    languages: [java]
    args:
      is: $A {[!=]=} $B
      not:
        - { child: [{ kind: null|number }, { name: '[A-Z_\d]+' }, { text: ^' }] }
        - { parent: { kind: binary, text: equals } }
      any:
        - { $A: { sort: string }, $B: { sort: string } }
        - { child: { kind: string, text: ^" } }
        - $A: &boxed { type: Integer|Long|Double|Float|Short|BigDecimal|BigInteger|UUID }
          $B: *boxed
  - tool: shape
    languages: [java, kotlin]
    args: { is: $A.equals($B), $A: { type: Array<.*>|ByteArray }, $B: { type: Array<.*>|ByteArray } }
  - tool: shape
    languages: [python]
    args:
      kind: binary
      op: '[!=]='
      child: [{ kind: number|string }, { kind: list|map }]
      text: ^[^"'=]*\sis\s
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $A {[!=]==?} $B
      text: (?i)date|time|day|At\b|now
      $A: &date
        - { kind: call, op: new, name: Date }
        - { kind: name, origin: { kind: call, op: new, name: Date } }
        - { kind: name|member, type: Date }
      $B: *date
  - tool: shape
    languages: [javascript, typescript]
    args: { is: '$A._id {[!=]==} $B._id', source: mongoose|ObjectId }
    message: '`$0` compares two ObjectId objects by reference, so equal ids differ. Use `equals`'
  - tool: shape
    languages: [c, cpp]
    args: { is: '$A {[!=]=} $B', $B: { kind: string, text: ^" }, $A: { type: char } }
    message: '`$0` compares addresses, not text. Use `strcmp`'
  - tool: shape
    languages: [java]
    args: { is: '$A.equals(BigDecimal.{ZERO|ONE})' }
    message: '`$0` also compares the scale, so 0.00 does not equal 0. Use `compareTo`'
  - tool: shape
    languages: [go]
    args:
      is: $A {[!=]=} $B
      source: time\.Time
      not: { child: { fact: literal } }
      $A: { type: Time }
      $B: [{ type: Time, kind: name|member }, time.Now()]
    message: '`$0` also compares the time zone and the monotonic clock, so the same instant can differ. Use `Equal`'
message: '`$0` compares references, so it is false for equal values that are separate objects'
suggestion: Compare their content.
wrong_if: both sides are the very same object whenever they are equal
examples:
  bad:
    - certainty: likely
      code: class A { boolean isAdmin(String role) { return role == "admin"; } }
    - certainty: likely
      code: class A { boolean owns(Long user, Long owner) { return user == owner; } }
    - language: python
      certainty: likely
      code: |-
        if status is 'done':
            finish()
    - language: javascript
      certainty: likely
      code: if (new Date(a.date) === new Date(b.date)) merge(a, b);
    - { language: c, certainty: likely, code: 'int f(const char *mode) { return mode == "r"; }' }
    - language: go
      certainty: likely
      code: func same(a time.Time, b time.Time) bool { return a == b }
    - certainty: likely
      code: class A { boolean same(byte[] a, byte[] b) { return a.equals(b); } }
    - certainty: likely
      code: class A { boolean free(BigDecimal price) { return price.equals(BigDecimal.ZERO); } }
    - language: javascript
      certainty: likely
      code: |-
        import 'mongoose';
        const mine = post.owner._id === user._id;
  good:
    - class A { boolean plain(char sign) { return "*#".indexOf(sign) == -1; } }
    - class A { boolean owns(Long user, long owner, char c) { return user == owner && user != null && c == 'a'; } }
    - language: python
      code: |-
        if status is None or status == 'is done':
            finish()
