id: trap/consumed-twice
description: An iterator, a stream or a body is read again after it is used up
severity: high
languages: [python, java, javascript, typescript, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args:
      is: $ITEMS = $LAZY
      $LAZY:
        - { syntax: generator_expression }
        - '{map|filter|zip|reversed|enumerate}(...)'
        - $_.{finditer|iterdir|rglob|scalars|DictReader}(...)
      $ITEMS:
        kind: name
        later:
          is: &whole
            kind: name
            parent:
              - { kind: loop, not: { body: { has: { kind: break|return } } } }
              - { kind: call, name: list|tuple|set|sorted|sum|max|min|dict|join|extend }
            role: value|argument
          origin: $LAZY
          later:
            as: AT
            is: *whole
            origin: $LAZY
          reaches: $AT
  - tool: shape
    languages: [python]
    args:
      is: $ITEMS = $LAZY
      $LAZY: [{ syntax: generator_expression }, '{map|filter|zip}(...)']
      $ITEMS:
        kind: name
        later:
          as: AT
          origin: $LAZY
          parent: [{ kind: call, name: len }, { kind: index, object: $ITEMS }]
    message: '`$ITEMS` is an iterator, which has no length and no index, so this raises a TypeError'
  - tool: shape
    languages: [python]
    args:
      is: $ITEMS = $LAZY
      $LAZY: [{ syntax: generator_expression }, '{map|filter}(...)']
      $ITEMS: { kind: name, later: { as: AT, origin: $LAZY, fact: tested } }
    message: '`$ITEMS` is an iterator, which is true even when it yields nothing'
  - tool: shape
    languages: [java]
    args:
      is: $ITEMS.{collect|count|forEach|toList|anyMatch|allMatch|findFirst|toArray}(...)
      $ITEMS:
        kind: name
        type: Stream<.*>
        not: { use: { fact: written, not: { parent: { fact: declares } } } }
      not: { loop: { has: { fact: declares, target: $ITEMS } } }
      reaches: { kind: call, callee: { object: $ITEMS }, not: { name: close }, as: AT }
    message: The stream `$ITEMS` has already been used, so this throws an IllegalStateException
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $ITEMS.{json|text|arrayBuffer|blob}()
      $ITEMS: { kind: name, origin: fetch(...) }
      not: { loop: $_ }
      reaches: { is: '$ITEMS.{json|text|arrayBuffer|blob}()', as: AT }
    message: The body of `$ITEMS` has already been read, so this throws
  - tool: shape
    languages: [go]
    args:
      is: '{io|ioutil}.ReadAll($ITEMS)'
      $ITEMS: $OWNER.Body
      not: [{ loop: $_ }, { function: { has: $ITEMS = $_ } }, { $OWNER: { later: { fact: written } } }]
      reaches: { as: AT, is: '$_.{NewDecoder|ReadAll}($ITEMS)' }
message: '`$ITEMS` can be read only once, and an earlier use has emptied it, so this one finds nothing'
suggestion: Read it once into a list or a variable, and use that.
wrong_if: the earlier use leaves something to read
examples:
  bad:
    - certainty: likely
      code: |-
        def report(rows):
            valid = filter(is_valid, rows)
            count = len(list(valid))
            for row in valid:
                show(row, count)
    - certainty: likely
      code: |-
        def first(rows):
            names = map(str, rows)
            return names[0]
    - language: javascript
      certainty: likely
      code: |-
        async function load() {
          const reply = await fetch(url);
          log(await reply.text());
          return reply.json();
        }
    - language: java
      certainty: likely
      code: class A { void f(Stream<Row> rows) { log(rows.count()); rows.forEach(this::show); } }
    - language: go
      certainty: likely
      code: |-
        func run() {
          raw, _ := io.ReadAll(r.Body)
          log(raw)
          json.NewDecoder(r.Body).Decode(&v)
        }
    - certainty: likely
      code: |-
        def check(rows):
            late = filter(is_late, rows)
            if late:
                remind()
  good:
    - |-
      def report(rows):
          valid = list(filter(is_valid, rows))
          for row in valid:
              show(row, sum(valid))
    - language: javascript
      code: |-
        async function load() {
          const reply = await fetch(url);
          if (!reply.ok) throw new Error(await reply.text());
          return reply.json();
        }
    - language: java
      code: |
        class A {
          void f(List<Day> days) {
            for (Day day : days) {
              try (Stream<Row> rows = read(day)) { rows.forEach(this::show); }
            }
          }
        }
