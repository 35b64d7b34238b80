id: trap/wrong-collection-operation
description: An operation is used on a kind of collection for which it means something else
severity: high
languages: [javascript, typescript, python, java, kotlin, go, php, ruby]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: ['Object.{keys|values|entries}($ITEMS)', $ITEMS.length, $_ in $ITEMS]
      source: \b(Map|Set)\b
      $ITEMS: { kind: name|member, type: (Map|Set)(<.*>)? }
      not: { source: immutable }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_ in $ITEMS
      $ITEMS: { origin: { kind: list, child: { kind: string, literal: .+ } } }
    message: '`in` tests the indexes of an array, not its values, so `$0` is false for each of them. Use `includes`'
  - tool: shape
    languages: [javascript, typescript]
    args:
      kind: loop
      op: in
      target: { as: AT, use: { parent: { kind: member, not: { name: length|toString } } } }
      value: { sort: list }
    message: '`for…in` gives the indexes of an array as text, so `$0` is not an element. Use `for…of`'
  - tool: shape
    languages: [javascript, typescript]
    args: { is: '$ITEMS[-1]', $ITEMS: { sort: list|string }, not: { fact: written } }
    message: '`$0` is undefined, since a negative index does not count from the end'
    fix: $ITEMS.at(-1)
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: Array($_).{map|forEach}($_)
      callee: { object: { argument: [{ sort: integer|float }, { kind: name }] } }
    message: The array has only empty slots, which `map` and `forEach` skip, so the callback never runs
  - tool: shape
    languages: [javascript, typescript]
    args: { is: $ITEMS.reduce($SUM), $ITEMS: $_.filter($_), $SUM: { kind: function } }
    message: '`reduce` with no initial value throws when the filter leaves nothing'
  - tool: shape
    languages: [python]
    args:
      is: $_ {(not )?in} $ITEMS
      $ITEMS: { kind: string, fact: parenthesized, literal: '\w{3,}' }
    message: Without a comma, ($ITEMS) is a string and not a tuple, so `$0` tests for a substring
  - tool: shape
    languages: [python]
    args: { is: '$_.execute($_, $ITEMS)', text: ',\s*\([\w.]+\)\s*\)$' }
    message: Without a comma, ($ITEMS) is not a tuple, so each of its characters is taken for a parameter
  - tool: shape
    languages: [java, kotlin]
    args:
      is: $ITEMS.{add|addAll|remove|removeIf|removeAll|clear|put}(...)
      $ITEMS:
        kind: name
        origin:
          - Arrays.asList(...)
          - '{List|Set|Map}.of(...)'
          - Collections.{empty\w+|singleton\w*|unmodifiable\w+}(...)
          - $_.stream().toList()
    message: '`$ITEMS` cannot change its size, so `$0` throws an UnsupportedOperationException'
  - tool: shape
    languages: [java]
    args:
      is: $ITEMS.{get|containsKey|contains|remove}($KEY)
      any:
        - { $ITEMS: { type: \w*(Map|Set)<(Long|String)\b.* }, $KEY: { type: int|Integer } }
        - { $ITEMS: { type: \w*(Map|Set)<(Integer|String)\b.* }, $KEY: { type: '[lL]ong|UUID' } }
        - { $ITEMS: { type: \w*(Map|Set)<(Integer|Long|UUID)\b.* }, $KEY: { type: String } }
    message: '`$KEY` has another type than the keys of `$ITEMS`, so `$0` never finds it'
  - tool: shape
    languages: [go]
    args:
      is: $ITEMS = append($ITEMS, ...)
      $ITEMS:
        kind: name
        definition: { value: { is: 'make($_, $SIZE)', $SIZE: [len($_), { kind: name }] } }
        not: [{ use: { parent: [{ kind: index }, { kind: call, name: copy|Read\w*|Put\w+ }] } }]
      loop: $_
    message: '`$ITEMS` was made with a length of `$SIZE`, so it starts with that many zero values before what is appended'
  - tool: shape
    languages: [go]
    args:
      is: $ITEMS[$_] = $_
      $ITEMS:
        kind: name
        fact: local
        definition: { kind: assign, child: { kind: type, literal: 'map\[.*' }, not: { value: $_ } }
        not:
          use:
            - { fact: written, parent: { value: $_ } }
            - { parent: { op: '&' } }
            - { parent: { kind: list } }
    message: '`$ITEMS` is declared but never made, so `$0` panics on a nil map'
  - tool: shape
    languages: [php]
    args:
      is: json_encode($ITEMS, ...)
      $ITEMS: { origin: '{array_filter|array_unique}($LIST, ...)' }
      $LIST: { origin: '{explode|array_column|array_map|array_keys|array_values}(...)' }
    message: '`$ITEMS` keeps its old keys, so once an element is dropped it is encoded as an object. Use `array_values`'
  - tool: shape
    languages: [php]
    args: { is: '$ITEMS[0]', source: array_filter, $ITEMS: { origin: 'array_filter($_, $_)' } }
    message: '`array_filter` keeps the old keys, so `$0` is missing unless the first element passed'
  - tool: shape
    languages: [ruby]
    args:
      is: $CHANGE.{\w+[?!]?}(...)
      $CHANGE: $_.{(uniq|compact|flatten|reject|select|g?sub|strip|chomp|downcase|upcase|squeeze)!}(...)
      not: [{ callee: { op: \?\. } }, { name: nil\?|tap|then }]
    message: '`$CHANGE` returns nil when it changes nothing, and the call after it then fails'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $ITEMS[$_] = $_
      source: \bnew Map\b
      $ITEMS: { origin: { is: Map(...), op: new }, use: { parent: { kind: member, name: get|has|size|values|keys } } }
    message: '`$0` sets a property, which the Map does not count among its entries. Use `set`'
  - tool: shape
    languages: [go]
    args:
      is: copy($ITEMS, $_)
      $ITEMS: { kind: name, origin: ['make($_, 0, $_)', 'make($_, 0)'] }
    message: '`$ITEMS` has a length of 0, so `$0` copies nothing'
  - tool: shape
    languages: [go]
    args:
      is: [len($PARTS) == 0, len($PARTS) < 1]
      $PARTS: { origin: 'strings.Split($_, $_)' }
      not: { parent: { op: \|\| } }
      statement: { kind: if, next: { kind: loop, value: $PARTS } }
    message: '`Split` gives one empty part for empty text, so `$0` is never true and the loop runs once'
  - tool: shape
    languages: [python]
    args:
      kind: loop
      target: { kind: list, child: { name: k|key } }
      value: { as: AT, kind: name|member, sort: map }
    message: A loop over `$0` gives only its keys, so unpacking each into two names fails. Use `items()`
  - tool: shape
    languages: [go]
    args:
      is: $ITEMS[$_] = $_
      $ITEMS: { kind: name, origin: { is: ['make($TYPE, 0)', 'make($TYPE, 0, $_)'], text: '^make\(\[\]' } }
    message: '`$ITEMS` has a length of 0, so `$0` panics'
message: '`$0` looks at the properties of `$ITEMS`, and a Map or a Set does not keep its entries there'
suggestion: Use the operation that this kind of collection has for the job.
wrong_if: the value is another kind of collection
examples:
  bad:
    - certainty: likely
      code: |-
        const users = new Map(pairs);
        show(Object.keys(users));
    - { certainty: likely, code: "if (role in ['admin', 'owner']) allow();" }
    - certainty: likely
      code: |-
        const rows = text.split('\n');
        show(rows[-1]);
      fixed: |-
        const rows = text.split('\n');
        show(rows.at(-1));
    - certainty: likely
      code: |-
        const users = [ann, bob];
        for (const user in users) greet(user.name);
    - language: python
      certainty: likely
      code: |-
        if role in ('admin'):
            allow()
    - language: python
      certainty: likely
      code: cursor.execute('SELECT 1 WHERE a = ?', (name))
    - language: java
      certainty: likely
      code: class A { void f() { List<String> all = Arrays.asList("a"); all.add("b"); } }
    - language: java
      certainty: likely
      code: class A { String name(Map<Long, String> names, int id) { return names.get(id); } }
    - language: go
      certainty: likely
      code: |-
        func run() {
          ids := make([]int, len(users))
          for _, user := range users {
            ids = append(ids, user.ID)
          }
        }
    - language: go
      certainty: likely
      code: |-
        func run() {
          var seen map[string]bool
          seen[name] = true
        }
    - language: php
      certainty: likely
      code: $open = array_filter($orders, 'isOpen'); show($open[0]);
    - { language: ruby, certainty: likely, code: names = list.uniq!.sort }
    - { certainty: likely, code: const rows = Array(size).map(emptyRow); }
    - certainty: likely
      code: const total = prices.filter(isDue).reduce((sum, price) => sum + price);
    - language: php
      certainty: likely
      code: echo json_encode(array_filter(explode(',', $tags)));
    - certainty: likely
      code: |-
        const prices = new Map();
        prices[name] = 1;
        show(prices.get(name));
    - language: go
      certainty: likely
      code: |-
        func run() {
          ids := make([]int, 0, len(all))
          copy(ids, all)
        }
    - language: go
      certainty: likely
      code: |-
        func run() {
          tags := strings.Split(text, ",")
          if len(tags) == 0 {
            return
          }
          for _, tag := range tags {
            use(tag)
          }
        }
    - language: python
      certainty: likely
      code: |-
        def show(prices: dict):
            for key, price in prices:
                print(key, price)
    - language: go
      certainty: likely
      code: |-
        func run() {
          ids := make([]int, 0, len(users))
          for i, user := range users {
            ids[i] = user.ID
          }
        }
  good:
    - |-
      const users = new Map(pairs);
      show([...users.keys()], users.size);
    - language: python
      code: |-
        if role in ('admin',) or has(letter in 'aeiou'):
            allow()
    - language: go
      code: |-
        func run() {
          ids := make([]int, 0, len(users))
          for _, user := range users {
            ids = append(ids, user.ID)
          }
        }
    - language: go
      code: |-
        func run() {
          var seen map[string]bool
          if seen == nil {
            seen = map[string]bool{}
          }
          seen[name] = true
        }
