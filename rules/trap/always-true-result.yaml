id: trap/always-true-result
description: A result that is true even when it is empty is used as a condition
severity: high
languages: [javascript, typescript, python, ruby, php]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is:
        - $_.{filter|querySelectorAll|getElementsByClassName|matchAll}($_)
        - Object.{keys|values|entries}($_)
      fact: tested
      not: [{ has: { op: \?\. } }, { name: filter, not: { argument: { kind: function } } }]
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: '!$LIST'
      source: findMany
      $LIST:
        kind: name
        origin: { kind: call, name: findMany, not: { has: { op: \?\. } } }
        not: { use: { parent: $_.length } }
        as: AT
  - tool: shape
    languages: [python]
    args:
      is: ['{filter|map|zip}(...)', re.finditer(...), { kind: list, syntax: generator_expression }]
      fact: tested
  - tool: shape
    languages: [python]
    args: { is: 'assert([$_, $_])', argument: { syntax: tuple } }
    message: This asserts a tuple, which is always true
  - tool: shape
    languages: [ruby]
    args:
      is: $_.{where|select|count|size|length}(...)
      fact: tested
      not: [{ callee: { op: \?\. } }, { callee: { object: { kind: name, name: IO } } }]
    message: '`$0` is true in Ruby even when it is empty or 0, so this test always has the same outcome'
  - tool: shape
    languages: [php]
    args:
      is: empty($ROWS)
      $ROWS: { origin: { is: '$QUERY.{get|pluck}(...)', $QUERY: { text: (::|->)where } } }
    message: '`$ROWS` is a collection, which `empty` never takes for empty. Use `isEmpty()`'
message: '`$0` is true even when it holds nothing, so this test always has the same outcome'
suggestion: Test whether it has any elements, or call the function that answers yes or no.
wrong_if: the function is not the standard one, and can give a false value
examples:
  bad:
    - { certainty: likely, code: if (users.filter((user) => user.admin)) allow(); }
    - language: python
      certainty: likely
      code: |-
        if filter(is_open, orders):
            remind()
    - { language: python, certainty: likely, code: "assert (total > 0, 'no total')" }
    - language: ruby
      certainty: likely
      code: |-
        if User.where(email: email)
          refuse
        end
    - certainty: likely
      code: |-
        async function f() {
          const users = await prisma.user.findMany();
          if (!users) refuse();
        }
    - language: php
      certainty: likely
      code: $users = User::where('a', 1)->get(); if (empty($users)) { refuse(); }
  good:
    - if (users.filter((user) => user.admin).length) allow();
    - language: ruby
      code: |-
        if User.where(email: email).exists?
          refuse
        end
