id: trap/loop-variable-captured
description: A function that runs later uses a variable that the loop goes on changing
severity: high
languages: [python, javascript, typescript, csharp, php, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args:
      kind: function
      modifier: lambda
      is: &kept
        parent:
          - kind: call
            name: append|push|connect|submit|add_done_callback|call_later|call_soon|setTimeout|setInterval|addEventListener|on|then|Run|StartNew|Add
          - { kind: pair, name: target|command|callback }
          - { kind: assign, target: { kind: index } }
          - { op: comprehension }
      loop: { kind: loop, target: { has: { kind: name, as: VARIABLE } } }
      body: { has: $VARIABLE }
  - tool: shape
    languages: [javascript, typescript]
    args:
      kind: function
      is: *kept
      loop:
        kind: loop
        text: '^for \(var '
        as: LOOP
        child: { role: init|target, has: { kind: name, as: VARIABLE, fact: written } }
      body: { has: $VARIABLE }
  - tool: shape
    languages: [csharp]
    args:
      kind: function
      is: *kept
      loop:
        kind: loop
        child: { role: init, has: { kind: name, as: VARIABLE, fact: written } }
      body: { has: $VARIABLE }
      not: { parent: { parent: { kind: await } } }
  - tool: shape
    languages: [php]
    args:
      kind: loop
      text: ^foreach\s*\([^)]*&\$
      as: LOOP
      target: { has: { kind: name, as: VARIABLE, not: { role: key } } }
      reaches:
        kind: loop
        not: [$LOOP, { text: '^foreach\s*\([^)]*&\$' }]
        target: { has: { as: AT, is: $VARIABLE } }
      not: { $VARIABLE: { later: { parent: { syntax: unset_statement } } } }
    message: '`$VARIABLE` is still a reference to the last element of the earlier loop, so this loop overwrites that element'
  - tool: shape
    languages: [go]
    args:
      is: '&$VARIABLE'
      $VARIABLE: { kind: name, definition: { kind: loop, as: LOOP } }
      parent:
        - { kind: call, name: append }
        - { kind: assign, target: { kind: index } }
        - { kind: pair, under: { kind: call, name: append } }
      as: SELF
      reaches: $SELF
    message: Before Go 1.22 a loop has one `$VARIABLE` for all rounds, so every kept `$0` points at the last element
  - tool: shape
    languages: [go]
    args:
      kind: unary
      op: go
      value:
        callee:
          kind: function
          has:
            kind: name
            as: VARIABLE
            definition: { kind: loop, has: { op: go, has: { kind: function, has: $VARIABLE } } }
  - tool: shape
    languages: [go]
    args:
      is: $_.Go($WORK)
      $WORK:
        kind: function
        has: { kind: name, as: VARIABLE, definition: { kind: loop, has: $WORK } }
actions: [{ tool: old-go, languages: [go], within: file }]
message: This function reads `$VARIABLE` when it runs, by which time the loop has moved on, so every one sees the last value
suggestion: Bind the current value, with a parameter's default or a variable of the round's own.
wrong_if: the function always runs before the next round
examples:
  bad:
    - certainty: likely
      code: |-
        def wire(buttons):
            for button in buttons:
                button.clicked.connect(lambda: press(button))
    - language: javascript
      certainty: likely
      code: for (var i = 0; i < 3; i++) setTimeout(() => show(i), 10);
    - language: csharp
      certainty: likely
      code: class A { void F() { for (int i = 0; i < 3; i++) { tasks.Add(Task.Run(() => Work(i))); } } }
    - language: php
      certainty: likely
      code: |-
        foreach ($rows as &$row) { $row++; }
        foreach ($rows as $row) { show($row); }
    - language: go
      certainty: likely
      files: { go.mod: go 1.21 }
      code: |-
        func run() {
          for _, user := range users {
            all = append(all, &user)
          }
        }
    - language: go
      certainty: likely
      files: { go.mod: go 1.21 }
      code: |-
        func run() {
          for _, user := range users {
            go func() { greet(user) }()
          }
        }
    - language: go
      certainty: likely
      files: { go.mod: go 1.21 }
      code: |-
        func run() {
          for _, user := range users {
            group.Go(func() error { return greet(user) })
          }
        }
  good:
    - language: go
      files: { go.mod: go 1.21 }
      code: |-
        func run() {
          for _, user := range users {
            go func(user User) { greet(user) }(user)
          }
        }
    - language: go
      files: { go.mod: go 1.22 }
      code: |-
        func run() {
          for _, user := range users {
            all = append(all, &user)
          }
        }
    - |-
      def wire(buttons):
          for button in buttons:
              button.clicked.connect(lambda button=button: press(button))
    - { language: javascript, code: 'for (let i = 0; i < 3; i++) setTimeout(() => show(i), 10);' }
    - language: php
      code: |-
        foreach ($rows as &$row) { $row++; }
        unset($row);
        foreach ($rows as $row) { show($row); }
