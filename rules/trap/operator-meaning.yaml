id: trap/operator-meaning
description: An operator does something other than it does in mathematics or in prose
severity: high
languages: [javascript, typescript, python, ruby, c, cpp, php, java, kotlin, csharp, go, rust]
cwe: CWE-480
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript, python, ruby]
    args:
      is: $A {&&|\|\|} $B
      $A: &text { kind: string, literal: .+, not: { child: $_ } }
      $B: [*text, { op: (not )?in }]
      not: { parent: { kind: assign } }
  - tool: shape
    languages: [javascript, typescript, c, cpp, php]
    args:
      is: $FIRST {[<>]=?} $_
      $FIRST: { is: '$_ {[<>]=?} $_', not: { fact: parenthesized } }
      fact: tested
      text: ^\S+ [<>]=? \S+ [<>]=? \S+$
    message: '`$FIRST` gives true or false, and it is that which `$0` then compares'
  - tool: shape
    args: { is: [10 ^ $POWER, 2 ^ $POWER], $POWER: { kind: number, literal: \d+ } }
    message: '`^` is exclusive or, so `$0` is not a power'
  - tool: shape
    languages: [python, php, c, cpp]
    args:
      is: '{len|count|strlen|sizeof|empty}($TEST)'
      $TEST: { kind: binary, op: '[<>]=?|[!=]==?', right: { fact: literal } }
      fact: tested
      not: { source: numpy|pandas|torch }
    message: The parenthesis closes too late, so `$0` measures the outcome of the comparison
  - tool: shape
    languages: [c, cpp, javascript, typescript, php]
    args:
      is: $FLAGS && $FLAG
      $FLAG: { kind: name|member, name: '[A-Z]+(_[A-Z\d]+)+' }
      $FLAGS: { kind: name|member, name: '(?i).*(flags|mask|bits)' }
      fact: tested
    message: '`$0` is true when any bit of `$FLAGS` is set. `&` tests for `$FLAG`'
  - tool: shape
    languages: [php]
    args:
      kind: if
      op: \? .
      not: { then: $_ }
      condition: [{ kind: binary, op: '[<>]=?|[!=]==?|&&' }, { kind: call, name: 'isset|has|is_\w+|array_key_exists' }]
      else: { kind: string|null|name|member|number }
      parent: { kind: assign|pair }
    message: '`?:` gives the outcome of the test itself, so `$0` is `true`, and not the value that was tested'
  - tool: shape
    languages: [csharp]
    args:
      kind: if|return
      text: '^[^{;]*\bis not (?!null\b)[^\s()]+ or (?!not\b)'
    message: '`not` applies only to the first pattern, so the one after `or` is accepted too. Put both in parentheses'
  - tool: shape
    languages: [javascript, typescript, java]
    args:
      is: ($_ & $TOP) > 0
      $TOP: { kind: number, literal: '0[xX]80{7}' }
    message: With its top bit set the result is negative, so `$0` is never true. Compare it with `!= 0`
  - tool: shape
    languages: [javascript, typescript, java, csharp, python, php]
    args:
      is: $ALL = $ALL && $WORK
      loop: $_
      $WORK:
        {
          is: [$CALL, await $CALL],
          $CALL: { kind: call, name: '(?i)(send|save|delete|remove|update|write|notify|publish|close|stop)\w*' },
        }
    message: Once `$ALL` is false, `$WORK` is skipped for all the remaining items
message: '`$0` is worked out alone and gives just one of the two, so the other is never tested'
suggestion: Write out each comparison, and use the language's own operator for the job.
wrong_if: the operator's real meaning is the one that is wanted
examples:
  bad:
    - { certainty: likely, code: if (name.includes('.png' || '.jpg')) show(name); }
    - { certainty: likely, code: 'if (0 <= index < rows.length) show(rows[index]);' }
    - language: python
      certainty: likely
      code: |-
        if 'name' and 'mail' in form:
            save(form)
    - { language: php, certainty: likely, code: 'if (count($rows > 0)) { show($rows); }' }
    - { language: java, certainty: likely, code: 'class A { int most = 2 ^ 16; }' }
    - language: c
      certainty: likely
      code: |
        int ready(struct job *job) { if (job->flags && JOB_READY) return 1; return 0; }
    - language: php
      certainty: likely
      code: "$email = isset($data['email']) ?: $fallback;"
    - language: csharp
      certainty: likely
      code: class A { bool Odd(char c) { return c is not 'a' or 'b'; } }
    - certainty: likely
      code: if ((sum & 0x80000000) > 0) carry();
    - certainty: likely
      code: for (const user of users) sent = sent && sendMail(user);
  good:
    - if (name.includes(suffix || '.jpg') && 0 <= index && index < size) show(name);
    - language: python
      code: |-
        if 0 <= index < len(rows):
            show(index)
