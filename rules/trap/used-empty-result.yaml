id: trap/used-empty-result
description: The result of a call that gives nothing is used
severity: high
languages: [javascript, typescript, python, php]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $RESULT = $CALL
      $CALL: { is: $_.forEach($EACH), $EACH: { kind: function } }
      $RESULT: { kind: name, later: { parent: [{ kind: member|return|index }] } }
      not: { source: 'rxjs|[cC]ursor|[iI]mmutable|lodash|Observable' }
  - tool: shape
    languages: [python]
    args:
      is: [$_ = $CALL, return $CALL]
      $CALL:
        - { is: '$LIST.{sort|reverse}(...)', $LIST: { sort: list } }
        - { is: '$LIST.{append|extend}($_)', $LIST: { sort: list }, parent: { kind: assign } }
        - random.shuffle($_)
    message: '`$CALL` changes the list in place and gives None, so `$0` has no value'
  - tool: shape
    languages: [php]
    args:
      is: $LIST = $CALL
      $CALL: '{[aku]?r?sort|u[ak]sort|shuffle|array_push|array_unshift}($LIST, ...)'
    message: '`$CALL` changes the array in place, so `$0` replaces it with a boolean or a count'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: ['$_.addEventListener($_, $CALL)', '{setTimeout|setInterval}($CALL, $_)']
      $CALL: { kind: call, callee: { resolved: { body: { kind: block }, not: { has: { kind: return } } } } }
    message: '`$CALL` runs at once, and its empty result is passed in place of a callback'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $RESULT = $CALL
      $CALL: console.log(...)
      $RESULT: { kind: member, not: { name: 'on\w+' } }
message: '`$CALL` gives nothing, so `$0` has no value'
suggestion: Use the form that returns a new value, or make the change in a statement of its own.
wrong_if: this is another function of the same name
examples:
  bad:
    - certainty: likely
      code: |-
        function ids(users) {
          const found = users.forEach((user) => user.id);
          return found;
        }
    - language: python
      certainty: likely
      code: |-
        def ranked(text: str):
            names = text.split()
            names = names.sort()
            return names
    - language: python
      certainty: likely
      code: |-
        def ranked(names: list):
            return names.sort()
    - language: php
      certainty: likely
      code: $names = sort($names);
    - certainty: likely
      code: |-
        function save() {
          store(form);
        }
        setTimeout(save(), 500);
    - certainty: likely
      code: user.email = console.log(profile.email);
  good:
    - code: |-
        const found = users.map((user) => user.id);
        show(found.length);
    - language: python
      code: |-
        def ranked(names: list):
            return sorted(names)
