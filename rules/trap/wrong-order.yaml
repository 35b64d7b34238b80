id: trap/wrong-order
description: Values are put in order by a comparison that does not fit them
severity: high
languages: [javascript, typescript, php, cpp, java, csharp, python]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $LIST.{sort|toSorted}()
      $LIST:
        - { type: Array<number> }
        - origin:
            - { kind: list, child: { kind: number } }
            - $_.map(Number)
            - { is: $_.map($EACH), $EACH: { result: { sort: integer|float } } }
            - is: ['[$SPREAD]', Array.from($SPREAD)]
              $SPREAD: { has: { type: (Array|Set)<number>, not: { role: object } } }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.{sort|toSorted}($COMPARE)
      $COMPARE: { kind: function, result: { kind: binary, op: '[<>]=?' } }
    message: This comparator gives true or false and never a negative number, so the array is not sorted
  - tool: shape
    languages: [php]
    args:
      is: '{u[ak]?sort}($_, $COMPARE)'
      $COMPARE: { kind: function, result: { kind: binary, op: '[<>]=?' } }
    message: This comparator gives true or false and never a negative number, so the order is not reliable
  - tool: shape
    languages: [cpp]
    args:
      is: std.{(stable_)?sort}($_, $_, $COMPARE)
      $COMPARE: { kind: function, result: { kind: binary, op: '[<>]=' } }
    message: This comparator is true for equal elements, which lets the sort run past the end of the range
  - tool: shape
    languages: [java, csharp]
    args:
      kind: cast
      text: ^\(int\)
      value:
        is: $A - $_
        $A:
          - { type: '[lL]ong|[dD]ouble|[fF]loat' }
          - { kind: call, name: getTime|toEpochMilli|lastModified }
      function: [{ name: '[cC]ompare(To)?' }, { parent: { name: '[sS]ort(ed)?' } }]
    message: '`$0` loses the sign of a large difference and the whole of a fractional one, so the order is wrong'
  - tool: shape
    languages: [javascript, typescript, python]
    args:
      is: $VERSION {[<>]=?} $LIMIT
      $LIMIT: { kind: string, literal: 'v?\d+\.\d+[.\d]*' }
      $VERSION: { text: (?i)version, not: { kind: call } }
    message: '`$0` compares versions as text, so "10.0" is less than "9.0"'
  - tool: shape
    languages: [javascript, typescript]
    args: { is: '$A.toFixed(...) {[<>]=?|\+} $B.toFixed(...)' }
    message: '`toFixed` gives text, so `$0` compares or joins text and not numbers'
message: '`$0` sorts numbers as text, so 10 comes before 9'
suggestion: Compare the values as numbers, with a comparator that can give a negative number, zero or a positive one.
wrong_if: the values are in the right order under this comparison too
examples:
  bad:
    - { certainty: likely, code: const sizes = rows.map((row) => row.length).sort(); }
    - language: typescript
      certainty: likely
      code: 'function median(times: number[]) { return times.sort()[times.length >> 1]; }'
    - { certainty: likely, code: 'users.sort((a, b) => a.age > b.age);' }
    - language: python
      certainty: likely
      code: |-
        if torch.__version__ >= '1.9':
            compile()
    - language: java
      certainty: likely
      code: class A { public int compareTo(A other) { return (int) (date.getTime() - other.date.getTime()); } }
    - language: cpp
      certainty: likely
      code: void f() { std::sort(v.begin(), v.end(), [](int a, int b) { return a <= b; }); }
    - language: php
      certainty: likely
      code: usort($rows, function ($a, $b) { return $a->age > $b->age; });
    - { certainty: likely, code: const cheaper = a.toFixed(2) < b.toFixed(2); }
  good:
    - const names = users.map((user) => user.name).sort();
    - users.sort((a, b) => a.age - b.age);
