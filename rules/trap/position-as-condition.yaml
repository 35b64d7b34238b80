id: trap/position-as-condition
description: The position that a search returns is used as true or false
severity: high
languages: [javascript, typescript, python, php, java, kotlin, csharp]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: &position
        kind: call
        name: indexOf|lastIndexOf|findIndex|findLastIndex
        callee: { kind: member }
      fact: tested
      not: { parent: '!$_' }
  - tool: shape
    languages: [python]
    args: { is: '$_.{find|rfind}($_)', fact: tested, callee: { object: { sort: string } } }
  - tool: shape
    languages: [php]
    args:
      is: '{(mb_)?str(r?i?pos)|array_search}(...)'
      any:
        - fact: tested
          not:
            - { parent: { kind: if, not: { then: $_ } } }
            - { argument: { kind: string, not: { literal: https?.*|\.\..*|<.*|/.+ } } }
        - { parent: ['$_ {[!=]=} false', 'false {[!=]=} $_'] }
    message: '`$0` gives 0 for a match at the start, which this test takes for no match'
  - tool: shape
    languages: [php]
    args:
      is: '{(mb_)?str(r?i?pos)|array_search}(...)'
      parent: ['$_ {[!=]==} true', '$_ {[!=]==?} -1', $_ >= 0]
    message: '`$0` gives a position or false, so this comparison has the same outcome with a match and without'
  - tool: shape
    languages: [javascript, typescript, java, kotlin, csharp]
    args:
      is: $LIST.{[iI]ndexOf|findIndex}($_) > 0
      $LIST: { sort: list }
      role: condition
      parent: { kind: if }
    message: '`$0` is false for the first element, whose index is 0'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $SEARCH {!==?} -1
      $SEARCH:
        is: *position
        callee: { op: \?\. }
        not: { callee: { object: { earlier: { fact: tested } } } }
    message: When the list is missing `$SEARCH` is undefined, so `$0` is true as if it had found a match
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $INDEX = $SEARCH
      $SEARCH: *position
      $INDEX:
        kind: name
        later: { as: AT, fact: tested, origin: $SEARCH }
        not: { later: { parent: { op: '[<>]=?|[!=]==?|~' } } }
message: '`$0` is a position, which is false for a match at the start and true (-1) for no match'
suggestion: Compare the position with the value that means "not found", or call the function that tests for containment.
wrong_if: the code means to test for a match at the very start
examples:
  bad:
    - { certainty: likely, code: if (names.indexOf(name)) greet(name); }
    - certainty: likely
      code: |-
        const at = rows.findIndex(isOpen);
        if (at) rows.splice(at, 1);
    - { certainty: likely, code: "if (['a', 'b'].indexOf(kind) > 0) accept();" }
    - language: python
      certainty: likely
      code: |-
        def check(line: str):
            if line.find('#'):
                skip(line)
    - { language: php, certainty: likely, code: "if (!strpos($path, '..')) { read($path); }" }
    - { language: php, certainty: likely, code: "if (strpos($path, '..') === true) { refuse(); }" }
    - { certainty: likely, code: if (user.roles?.indexOf('admin') !== -1) allow(); }
  good:
    - if (names.indexOf(name) !== -1) greet(name);
    - if (!path.indexOf('/api')) route(path);
    - { language: php, code: "if (strpos($path, '..') === false) { read($path); }" }
