id: trap/missing-builtin-member
description: A built-in value is used through a member that its type does not have
severity: high
languages: [javascript, typescript, python]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $VALUE.{size|count|lenght|contains|add|isEmpty|has}
      $VALUE: &array
        origin: [{ kind: list }, '$_.split($_)', 'Object.{keys|values|entries}($_)', Array.from(...)]
      not: &extended
        - { source: 'prototype\.|[iI]mmutable|[eE]mber' }
        - { fact: written }
        - { $VALUE: { use: { parent: { kind: member, fact: written } } } }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $VALUE.length()
      $VALUE: [*array, { sort: string }]
    message: '`length` is a number and no function, so `$0` throws'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $VALUE.{includes|contains|push|indexOf|join|sort|slice|remove}(...)
      $VALUE: { origin: { is: '{Set|Map}(...)', op: new } }
      not: *extended
    message: '`$VALUE` is a Set or a Map, which has no such method, so `$0` throws'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $VALUE.{map|filter|find|some|every|reduce|includes|indexOf}(...)
      $VALUE: { origin: 'document.{querySelectorAll|getElementsBy\w+}($_)' }
      not: *extended
    message: '`$VALUE` is a list of nodes and no array, so `$0` throws. Use `Array.from`'
  - tool: shape
    languages: [python]
    args:
      is: $VALUE.{length|size|push|add|join|items|keys|get|split|strip|contains|find}
      $VALUE: { origin: [{ kind: list, syntax: list(_comprehension)? }, '{list|sorted}($_)'] }
      not: { fact: written }
    message: '`$VALUE` is a list, so `$0` raises an AttributeError'
  - tool: shape
    languages: [python]
    args:
      is: $VALUE.{length|add|append|extend|has_key|iteritems|sort}
      $VALUE: { origin: { syntax: dictionary(_comprehension)? } }
      not: [{ fact: written }, { source: 'print [^(=]|PY2|six\b' }]
    message: '`$VALUE` is a dict, so `$0` raises an AttributeError'
  - tool: shape
    languages: [python]
    args:
      is: $VALUE.message
      inside:
        kind: catch
        text: ^except (Exception|(Value|Key|Type|OS|IO|Runtime)Error) as
        child: $VALUE
        not: { text: hasattr|isinstance }
      not: [{ fact: written }, { source: 'print [^(=]' }]
    message: A built-in exception has no `message`, so `$0` raises an AttributeError that hides the first error
  - tool: shape
    languages: [python]
    args:
      is: $VALUE[$INDEX]
      $VALUE: ['$_.{keys|items}()', '{map|filter|zip}($_, $_)']
      $INDEX: { kind: number }
      not: { source: 'print [^(=]|pandas|sqlite|sqlalchemy|xrange' }
    message: '`$VALUE` is no list, so `$0` raises a TypeError'
  - tool: shape
    languages: [python]
    args:
      is: len($VALUE)
      $VALUE: { origin: '{map|filter|zip}($_, $_)', not: { origin: { callee: { definition: $_ } } } }
      not: { source: 'print [^(=]|xrange' }
    message: '`$VALUE` is an iterator, so `$0` raises a TypeError'
message: '`$VALUE` is an array, which has no `$0`'
suggestion: Use the member that this type has for the job.
wrong_if: the value has another type, or the program adds this member to it
examples:
  bad:
    - certainty: likely
      code: |-
        const parts = path.split('/');
        show(parts.size);
    - certainty: likely
      code: show(path.split('/').length());
    - certainty: likely
      code: |-
        const seen = new Set(ids);
        if (seen.includes(id)) skip();
    - certainty: likely
      code: const links = document.querySelectorAll('a').map(addressOf);
    - language: python
      certainty: likely
      code: |-
        def names(user):
            found = []
            found.push(user)
            return found
    - language: python
      certainty: likely
      code: |-
        def names(user):
            found = {}
            found.add(user)
            return found
    - language: python
      certainty: likely
      code: |-
        try:
            run()
        except ValueError as error:
            log(error.message)
    - language: python
      certainty: likely
      code: first = prices.keys()[0]
    - language: python
      certainty: likely
      code: count = len(filter(is_due, bills))
  good:
    - code: |-
        const seen = new Set(ids);
        show(seen.size, seen.has(id), path.split('/').length);
    - language: python
      code: |-
        try:
            run()
        except ApiError as error:
            log(error.message)
        except Exception as error:
            log(error)
