id: trap/loop-variable-captured
description: A function that runs later uses a variable that the loop goes on changing
severity: high
languages: [python, javascript, typescript, csharp, php]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args:
      kind: function
      modifier: lambda
      all:
        - &kept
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
      all:
        - *kept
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
      all:
        - *kept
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
  good:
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
