id: trap/shared-mutable
description: One mutable object is shared where each user should have its own
severity: high
languages: [javascript, typescript, python, ruby, java, kotlin, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.fill($ITEM)
      $ITEM: [{ kind: list|map }, '{Array|Map|Set}(...)', Array(...).fill($_)]
      parent:
        kind: assign
        target:
          use:
            role: object
            parent:
              kind: index
              parent: [{ fact: written }, { name: push|add|set }, { parent: { op: \+\+ } }]
  - tool: shape
    languages: [python]
    args:
      is: '[$ITEM] * $_'
      $ITEM:
        - &fresh [{ kind: list|map, not: { syntax: tuple } }, '{list|dict|set|Array|Map|Set|Hash}(...)']
        - '[$_] * $_'
      parent:
        kind: assign
        target:
          later:
            role: object
            parent:
              kind: index
              is: &changed
                parent:
                  - role: callee
                    name: append|extend|add|update|insert|setdefault|pop|remove|clear
                  - { kind: index, fact: written }
                  - { kind: assign, op: \+= }
                role: object|target
  - tool: shape
    languages: [python]
    args:
      is: dict.fromkeys($_, $ITEM)
      $ITEM: *fresh
  - tool: shape
    languages: [ruby]
    args: { is: [Hash.new($ITEM), 'Array.new($_, $ITEM)'], $ITEM: { kind: list|map } }
  - tool: shape
    languages: [python]
    args:
      kind: parameter
      value: *fresh
      as: AT
      use:
        is: *changed
        not: { definition: { kind: assign, op: = } }
      not: { name: _?(cache|memo)\w* }
    message: The default in `$0` is made once and this function changes it, so each call sees what earlier calls added
  - tool: shape
    languages: [python]
    args:
      kind: class
      body:
        child:
          as: AT
          is: $FIELD = $EMPTY
          $EMPTY: ['[]', '{}', '{list|dict|set}()']
          $FIELD:
            name: '[a-z]\w*'
            not: { name: .*(cache|regist|instances).* }
            use:
              kind: member
              object: this
              function: { object: { name: this }, not: { annotation: { name: classmethod } } }
              is: *changed
          not: { $FIELD: { use: { kind: member, fact: written } } }
      not: [{ base: $_ }, { annotation: $_ }]
    message: '`$0` belongs to the class and a method changes it, so all instances share its content'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: Object.assign($AT, $_, ...)
      $AT: { kind: name, name: (?i)\w*default\w*, fact: global }
      not: [{ fact: discarded }, { fact: toplevel }]
    message: "`Object.assign` writes into `$0`, so one call's values become the defaults of every later call"
  - tool: shape
    languages: [java, kotlin]
    args:
      kind: assign
      modifier: static
      value: { kind: call, name: SimpleDateFormat }
      target: { as: AT, use: { parent: { name: format|parse } } }
      not: { source: synchronized }
    message: '`$0` is shared by all threads, and a SimpleDateFormat gives wrong dates when two use it at once'
  - tool: shape
    languages: [go]
    args:
      is: $COPY = append($BASE, $_, ...)
      $BASE: { kind: name|member, not: $COPY }
      loop: { not: { has: { kind: assign, target: $BASE } } }
      $COPY: { kind: name, later: { parent: { is: 'append($_, ..., $COPY, ...)' } } }
    message: '`$0` can reuse the array of `$BASE` on each round, so the slices that were kept all end in the last value'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: Object.assign($DEFAULTS, $GIVEN)
      $DEFAULTS: { kind: name, name: '(?i)\w*default\w*', fact: global }
      $GIVEN: { fact: parameter }
      not: { fact: discarded }
    message: '`$0` changes `$DEFAULTS` itself, so every later call gets the options of this one. Start from `{}`'
message: '`$0` puts the same object in every place, so a change to one element shows in all'
suggestion: Make a new object for each use.
wrong_if: the object is never changed, or sharing it is meant
examples:
  bad:
    - certainty: likely
      code: |-
        const grid = new Array(3).fill([]);
        grid[0].push(1);
    - certainty: likely
      code: |-
        const defaults = { retries: 1 };
        function settings(given) { return Object.assign(defaults, given); }
    - language: python
      certainty: likely
      code: |-
        def board(n):
            rows = [[0] * n] * n
            rows[0][0] = 1
            return rows
    - language: python
      certainty: likely
      code: |-
        def collect(item, seen=[]):
            seen.append(item)
            return seen
    - language: python
      certainty: likely
      code: |-
        class Cart:
            items = []
            def add(self, item):
                self.items.append(item)
    - { language: ruby, certainty: likely, code: 'groups = Hash.new([])' }
    - language: java
      certainty: likely
      code: class A { static final SimpleDateFormat DAY = new SimpleDateFormat("d"); String f(Date d) { return DAY.format(d); } }
    - language: go
      certainty: likely
      code: |-
        func paths(base []int, all []int) (out [][]int) {
          for _, n := range all {
            path := append(base, n)
            out = append(out, path)
          }
          return
        }
    - { language: python, certainty: likely, code: 'groups = dict.fromkeys(names, [])' }
    - certainty: likely
      code: |-
        const defaults = { retries: 3 };
        function open(options) {
          return connect(Object.assign(defaults, options));
        }
  good:
    - const grid = new Array(3).fill(0);
    - language: python
      code: |-
        def show(items=[]):
            print(items)
    - language: python
      code: |-
        class Cart:
            items = []
            def __init__(self):
                self.items = []
            def add(self, item):
                self.items.append(item)
