id: trap/library-contract
description: A well-known function takes, or gives, something other than the code assumes
severity: high
languages: [javascript, typescript, python, go, csharp, php, java]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $LIST.{push|unshift}(...)
      parent:
        - $LIST = $_
        - { kind: call, name: 'set[A-Z]\w*', callee: { definition: '[$LIST, $_] = $_' } }
  - tool: shape
    languages: [python]
    args: { is: 'asyncio.gather($LIST, ...)', $LIST: { not: { kind: unary }, origin: { kind: list } } }
    message: '`gather` takes each awaitable as an argument, so a list raises a TypeError. Put `*` before it'
  - tool: shape
    languages: [python]
    args:
      is: 'subprocess.{run|call|check_call|check_output|Popen}([$_, $_, ...], ..., shell: true, ...)'
      not: { source: (?i)win32|windows|"nt" }
    message: With `shell=True` only the first item of the list is the command, and it gets none of the others
  - tool: shape
    languages: [go]
    args:
      is: ['{json|yaml|xml}.Unmarshal($_, $VALUE)', json.NewDecoder($_).Decode($VALUE)]
      $VALUE:
        kind: name
        definition:
          kind: assign
          child: [{ kind: type, literal: '(\[\]|map\[).*' }, { kind: map, role: value }]
    message: '`$VALUE` is not a pointer, so `$0` fails and fills nothing'
  - tool: shape
    languages: [csharp]
    args: { is: Guid(), op: new }
    message: '`$0` is the empty id, all zeros. Use `Guid.NewGuid()`'
  - tool: shape
    languages: [php]
    args:
      is: $DATA[$KEY]
      source: json_decode
      $KEY: { kind: string }
      $DATA: { kind: name, origin: json_decode($_), not: { definition: { value: { kind: cast } } } }
    message: Without `true`, `json_decode` gives an object, so `$0` throws
  - tool: shape
    languages: [java]
    args:
      kind: class
      annotation: { name: Builder|SuperBuilder }
      body:
        child:
          kind: assign
          value: { not: { kind: 'null' } }
          target: $AT
          not:
            - { modifier: static }
            - { modifier: final }
            - { annotation: { text: Default|Singular } }
            - { before: 'Default\s[^;]*$' }
            - { value: ['false', '0'] }
    message: Lombok's builder ignores the initial value of `$0`, and leaves it null or 0. Add `@Builder.Default`
  - tool: shape
    languages: [go]
    args:
      is: strings.{HasPrefix|HasSuffix|Split|TrimPrefix|TrimSuffix}($PART, $TEXT)
      $PART: { kind: string }
      $TEXT: { kind: name|member, not: { fact: constant } }
    message: The text comes first, so `$0` looks for `$TEXT` in $PART
  - tool: shape
    languages: [go]
    args:
      is: $TARGET.Set($KEY, $VALUE)
      $KEY: { kind: name }
      loop:
        kind: loop
        value: $VALUES
        target: { child: $VALUE }
        loop: { target: '[$KEY, $VALUES]' }
    message: '`Set` replaces what `$KEY` had, so only the last of `$VALUES` is kept. Use `Add`'
  - tool: shape
    languages: [java]
    args:
      kind: function
      parameter:
        as: AT
        annotation:
          { name: RequestParam|RequestHeader|CookieValue, text: 'required\s*=\s*false', not: { text: defaultValue } }
        text: \)\s*(final )?(int|long|double|float|short) \w+$
    message: Spring cannot give null to a primitive, so a request without this optional value fails with a server error
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.classList.{add|remove|toggle}($NAME)
      $NAME:
        [
          { kind: string, literal: '|\S+ \S.*', not: { child: $_ } },
          { then: &empty { text: '^["'']{2}$' } },
          { else: *empty },
        ]
    message: A class name cannot be empty or hold a space, so `$0` throws
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.{each|click|change|on}(..., $HANDLER)
      $HANDLER: { syntax: arrow_function, has: { as: AT, kind: call, text: '^\$\(this\)$' } }
      not: { under: { syntax: function(_expression)?, parent: { kind: call } } }
    message: In an arrow function `this` is not the element, so `$0` selects something else
  - tool: shape
    languages: [go]
    args:
      is: $DB.{(Exec|Prepare|Preparex|MustExec)(Context)?}(...)
      source: \.(Must)?Begin
      $DB: { earlier: { parent: { parent: { name: '(Must)?Begin(Tx)?x?', parent: { kind: assign } } } } }
      reaches: $TX.Commit()
      not: { $DB: $TX }
    message: '`$DB` runs this outside the open transaction, so a rollback leaves it. Use `$TX`'
message: '`$0` returns the new length, which then takes the place of the list'
suggestion: Pass the arguments, and use the result, as the function's documentation gives them.
wrong_if: this is another function of the same name
examples:
  bad:
    - { certainty: likely, code: rows = rows.push(row); }
    - language: go
      certainty: likely
      code: |-
        func run() {
          var rows []Row
          json.Unmarshal(raw, rows)
        }
    - language: php
      certainty: likely
      code: $data = json_decode($body); show($data['name']);
    - { language: python, certainty: likely, code: 'asyncio.gather([load(url) for url in urls])' }
    - { language: python, certainty: likely, code: "subprocess.run(['ls', folder], shell=True)" }
    - { language: csharp, certainty: likely, code: 'class A { Guid id = new Guid(); }' }
    - { language: java, certainty: likely, code: '@Builder class A { private int retries = 3; }' }
    - language: go
      certainty: likely
      code: |-
        func run() {
          use(strings.HasPrefix("https://", address))
        }
    - language: go
      certainty: likely
      code: |-
        func run() {
          for key, values := range headers {
            for _, value := range values {
              out.Set(key, value)
            }
          }
        }
    - language: java
      certainty: likely
      code: class A { void list(@RequestParam(required = false) int page) { show(page); } }
    - certainty: likely
      code: "root.classList.add(isDark ? 'dark' : '');"
    - certainty: likely
      code: $('a').each(() => links.push($(this)));
    - language: go
      certainty: likely
      code: |-
        func run() {
          tx, _ := db.Begin()
          db.Exec(update)
          tx.Commit()
        }
  good:
    - { language: java, code: '@Builder class A { @Builder.Default private int retries = 3; }' }
    - language: go
      code: |-
        func run() {
          var rows []Row
          json.Unmarshal(raw, &rows)
        }
