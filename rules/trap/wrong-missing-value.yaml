id: trap/wrong-missing-value
description: The result of a search is compared with a value that it never gives
severity: high
languages: [javascript, typescript, python, csharp, php, ruby]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $FOUND {[!=]==} null
      text: null$
      $FOUND:
        origin:
          as: SEARCH
          is:
            - { is: '$_.{find|findLast}($TEST)', $TEST: { kind: function } }
            - { is: $MAP.get($_), $MAP: { type: Map(<(?!.*null).*>)? }, not: { source: '\.set\(.*null' } }
      not:
        {
          inside:
            {
              has:
                [{ is: '$FOUND {[!=]==} null', text: undefined$ }, '$FOUND {[!=]=} null', { is: $FOUND, fact: tested }],
            },
        }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $FOUND {[!=]==?} -1
      $FOUND: { origin: { as: SEARCH, is: '$_.{find|findLast}($TEST)', $TEST: { kind: function } } }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $FOUND {[!=]==} null
      text: undefined$
      $FOUND:
        origin:
          as: SEARCH
          is:
            - '{localStorage|sessionStorage}.getItem($_)'
            - document.{querySelector|getElementById}($_)
            - '{searchParams|formData}.get($_)'
            - $_.searchParams.get($_)
            - { is: $_.match($PATTERN), $PATTERN: { kind: regex } }
        not: { has: { op: \?\. } }
      not: { inside: { has: [{ is: '$FOUND {[!=]==?} null', text: null$ }, { is: $FOUND, fact: tested }] } }
    message: '`$SEARCH` gives null when it finds nothing, so `$0` does not notice that'
  - tool: shape
    languages: [javascript, typescript, python]
    args:
      is: $FOUND {[!=]==?} null
      $FOUND:
        origin:
          as: SEARCH
          is: ['$_.{indexOf|lastIndexOf|findIndex}($_)', { is: '$TEXT.{r?find}($_)', $TEXT: { sort: string } }]
        not: { origin: { has: { op: \?\. } } }
      not: { inside: { has: ['$FOUND {.*} -1', '$FOUND {[<>]=?} 0'] } }
    message: '`$SEARCH` gives -1 when it finds nothing, so `$0` does not notice that'
  - tool: shape
    languages: [php]
    args:
      is: ['$FOUND {[!=]==} null', '$FOUND {[!=]==} true']
      $FOUND: { origin: { as: SEARCH, is: '{(mb_)?strr?i?pos|array_search|preg_match|strtotime}(...)' } }
      not: { inside: { has: ['$FOUND {[!=]==?} false', { is: $FOUND, fact: tested }] } }
    message: '`$SEARCH` gives a position, a number or false, so `$0` is the same whatever it finds'
  - tool: shape
    languages: [ruby]
    args:
      is: $SEARCH {[!=]=} -1
      $SEARCH: $_.{r?index|find_index}($_)
    message: '`$SEARCH` gives nil when it finds nothing, so `$0` does not notice that'
  - tool: shape
    languages: [csharp]
    args:
      is: $FOUND == null
      $FOUND:
        { kind: name, origin: { as: SEARCH, is: '$_.{(First|Single)(Async)?}($TEST)', $TEST: { kind: function } } }
      not: { source: \?\.(First|Single)\( }
    message: '`$SEARCH` throws when it finds nothing, so `$0` is never reached then. Use the form that ends in `OrDefault`'
message: '`$SEARCH` gives undefined when it finds nothing, so `$0` does not notice that'
suggestion: Compare it with what this search gives when it finds nothing.
wrong_if: this is another function of the same name
examples:
  bad:
    - certainty: likely
      code: |-
        const user = users.find((one) => one.id === id);
        if (user === null) refuse();
    - certainty: likely
      code: if (users.find((one) => one.id === id) !== -1) allow();
    - certainty: likely
      code: if (localStorage.getItem('theme') === undefined) pick();
    - certainty: likely
      code: if (users.findIndex(isAdmin) === undefined) refuse();
    - language: php
      certainty: likely
      code: if (preg_match('/^a/', $name) === true) { allow(); }
    - language: ruby
      certainty: likely
      code: refuse if names.index(name) == -1
    - language: csharp
      certainty: likely
      code: class A { void F(int id) { var user = users.First(one => one.Id == id); if (user == null) Refuse(); } }
  good:
    - code: |-
        const user = users.find((one) => one.id === id);
        if (user === undefined || user === null) refuse();
    - code: if (localStorage.getItem('theme') === null) pick();
    - language: php
      code: if (preg_match('/^a/', $name) === 1) { allow(); }
