id: trap/integer-arithmetic
description: Arithmetic is done in a narrower type than its result is kept in
severity: high
languages: [java, kotlin, csharp, c, cpp, go, rust, ruby, python, javascript, typescript, php]
cwe: CWE-682
max_per_file: 3
triggers:
  - tool: shape
    languages: [java, kotlin, csharp, c, cpp, go]
    args:
      is: ['{ceil[fl]?|round}($QUOTIENT)', '{[mM]ath|std}.{[cC]eil(ing)?|[rR]ound}($QUOTIENT)']
      $QUOTIENT:
        - &division { as: AT, is: $A / $B, $A: { sort: integer }, $B: { sort: integer } }
        - is: float64($INNER)
          $INNER: *division
        - kind: cast
          value: *division
    message: '`$0` divides two integers and so is already rounded down, which leaves nothing to round'
  - tool: shape
    languages: [java, csharp, c, cpp]
    args:
      kind: assign
      op: =
      value:
        - *division
        - is: $QUOTIENT * 100
          $QUOTIENT: *division
      target: { sort: float }
      not: { $B: { literal: '2' } }
  - tool: shape
    languages: [java, kotlin, csharp, c, cpp, go, rust, ruby]
    args:
      is: $QUOTIENT * $SCALE
      $SCALE: { literal: '100(\.0)?[fd]?' }
      $QUOTIENT: *division
      not: { $B: { kind: number } }
    message: '`$0` divides two integers first, so this percentage is 0 for anything below the whole'
  - tool: shape
    languages: [java, csharp]
    args:
      kind: assign
      op: =
      value:
        as: AT
        is: $_ * $_
        text: 1000 \* .*(60|3600|86400)|(60|3600|86400) \* .*1000|1024 \* 1024
        has: { kind: name|member, type: int|Integer, not: { fact: constant } }
        not: [{ text: '\d[lL]\b|\(long\)|\d\.\d' }, { has: { type: '[lL]ong' } }]
      target: { type: '[lL]ong' }
    message: '`$0` is multiplied as a 32-bit integer, so a large value wraps around before it is stored'
  - tool: shape
    languages: [java, csharp, c, cpp]
    args:
      kind: assign
      value:
        has:
          as: AT
          is: 1 << $BITS
          $BITS: [{ constant: '3[2-9]|[4-6]\d' }, { is: '$_ {%|&} $LIMIT', $LIMIT: { literal: '6[34]' } }]
    message: '`$0` shifts a 32-bit integer, so it gives the wrong bit from 32 on'
  - tool: shape
    languages: [java, kotlin]
    args: { is: Math.abs($HASH) % $_, $HASH: '$_.{hashCode|nextInt|nextLong}()' }
    message: '`Math.abs` leaves the least integer negative, so `$0` can be negative. Use `Math.floorMod`'
  - tool: shape
    languages: [rust]
    args:
      is: 0 {\.\.=?} ($LIST.len() - 1)
      not:
        - { guard: { has: $LIST } }
        - { $LIST: { earlier: { parent: { name: len|is_empty|push|last } } } }
    message: '`$0` underflows and panics when `$LIST` is empty'
  - tool: shape
    languages: [cpp]
    args:
      kind: loop
      condition:
        as: AT
        is: $_ < ($LIST.size() - 1)
        not:
          - { guard: { has: $LIST } }
          - { $LIST: { earlier: { parent: { name: size|empty|push_back|back } } } }
    message: The size is unsigned, so when `$LIST` is empty `$0` is true for almost any index
  - tool: shape
    languages: [python]
    args: { is: ['range(..., $QUOTIENT, ...)', '$_[$QUOTIENT]'], $QUOTIENT: len($_) / $_ }
    message: '`$QUOTIENT` is a float even when it is whole, so this raises a TypeError. Use `//`'
  - tool: shape
    languages: [javascript, typescript, java, kotlin, csharp, go, c, cpp, php]
    args:
      is: ($INDEX - 1) % $SIZE
      $SIZE: { text: (?i)length|size|count|len\( }
      $INDEX: { kind: name|member, name: (?i)\$?(\w*(index|idx)|prev|current|i) }
      not: [{ guard: { has: $INDEX } }, { parent: { kind: binary } }]
    message: The remainder keeps the sign, so when `$INDEX` is 0, `$0` is -1 and does not wrap around
message: '`$0` divides two integers, so the fraction is lost before the result becomes a floating-point number'
suggestion: Convert an operand to the wider type before the operation.
wrong_if: the narrower result is the one that is wanted
examples:
  bad:
    - certainty: likely
      code: class A { int pages(int total, int size) { return (int) Math.ceil(total / size); } }
    - certainty: likely
      code: class A { void f(int done, int all) { double share = done / all; show(share); } }
    - certainty: likely
      code: class A { void f(int days) { long wait = days * 24 * 60 * 60 * 1000; sleep(wait); } }
    - language: go
      certainty: likely
      code: func percent(done int, all int) int { return done / all * 100 }
    - language: rust
      certainty: likely
      code: 'fn f(v: &[u8]) { for i in 0..v.len() - 1 { g(v[i], v[i + 1]); } }'
    - { language: python, certainty: likely, code: 'middle = items[len(items) / 2]' }
    - certainty: likely
      code: class A { void set(int bit) { long mask = 1 << (bit % 64); use(mask); } }
    - certainty: likely
      code: class A { int shard(String key) { return Math.abs(key.hashCode()) % shards; } }
    - language: cpp
      certainty: likely
      code: void f(std::vector<int> v) { for (size_t i = 0; i < v.size() - 1; i++) g(v[i]); }
    - language: javascript
      certainty: likely
      code: const previous = slides[(index - 1) % slides.length];
  good:
    - class A { int pages(int total, int size) { return (int) Math.ceil(total / (double) size); } }
    - class A { void f(int days) { long wait = days * 24L * 60 * 60 * 1000; sleep(wait); } }
