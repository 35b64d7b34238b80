version: 1
definitions:
  - &every [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: regression/loosened-bound
    description: A bound does not let one more value through
    severity: medium
    languages: *every
    cwe: [CWE-193]
    triggers:
      - tool: loosened-bound
    message: '`$before` became `$after`, which moves the bound by one'
    suggestion: Go back to `$before`, or add a test for the value at the boundary.
    wrong_if: the old bound was the one that was off by one.
    examples:
      bad:
        - language: javascript
          before: |
            function retry(attempt) {
              if (attempt < maxAttempts) schedule();
            }
          after: |
            function retry(attempt) {
              if (attempt <= maxAttempts) schedule();
            }
          fixed: |
            function retry(attempt) {
              if (attempt < maxAttempts) schedule();
            }
        - language: go
          before: |
            func at(i int) int {
              if i >= size {
                return 0
              }
              return read(i)
            }
          after: |
            func at(i int) int {
              if i > size {
                return 0
              }
              return read(i)
            }
          fixed: |
            func at(i int) int {
              if i >= size {
                return 0
              }
              return read(i)
            }
        - language: ruby
          before: |
            def head(lines, count)
              lines[0...count]
            end
          after: |
            def head(lines, count)
              lines[0..count]
            end
          fixed: |
            def head(lines, count)
              lines[0...count]
            end
        - language: c
          before: |
            char *copy(const char *text) {
              return fill(malloc(strlen(text) + 1), text);
            }
          after: |
            char *copy(const char *text) {
              return fill(malloc(strlen(text)), text);
            }
          fixed: |
            char *copy(const char *text) {
              return fill(malloc(strlen(text) + 1), text);
            }
      good:
        - language: javascript
          before: |
            function retry(attempt) {
              if (attempt < maxAttempts) schedule();
            }
          after: |
            function retry(attempt) {
              if (maxAttempts > attempt) schedule();
            }

  - id: regression/stale-caller
    description: Calls follow a change to the parameters of their function
    severity: high
    languages: [javascript, python, ruby, php]
    cwe: [CWE-628]
    triggers:
      - tool: stale-caller
    message: The parameters of `$function` changed, and `$call` still $reason
    suggestion: Update `$call`, or keep the old parameters working.
    wrong_if: '`$call` reaches another function with the same name.'
    examples:
      bad:
        - language: python
          before: |
            def send(to, body):
                post(to, body)
            def welcome(user):
                send(user, "Hello")
          after: |
            def send(to, body, sender):
                post(to, body)
            def welcome(user):
                send(user, "Hello")
        - language: javascript
          before: |
            function move(from, to) {
              rename(from, to);
            }
            function archive(from, to) {
              move(from, to);
            }
          after: |
            function move(to, from) {
              rename(from, to);
            }
            function archive(from, to) {
              move(from, to);
            }
      good:
        - language: python
          before: |
            def send(to, body):
                post(to, body)
            def welcome(user):
                send(user, "Hello")
          after: |
            def send(to, body, sender=None):
                post(to, body)
            def welcome(user):
                send(user, "Hello")

  - id: regression/slight-edit
    description: A small edit to a condition, a value or a step keeps the code right. Reported only when the model agrees
    severity: medium
    languages: *every
    triggers:
      - tool: slight-edit
    message: '$change, which looks like a mistake'
    suggestion: Go back to the old code, or add a test that shows the new behaviour.
    wrong_if: the new behaviour is intended.
    examples:
      bad:
        - language: javascript
          before: |
            function allowed(user) {
              if (user.active && user.verified) grant(user);
            }
          after: |
            function allowed(user) {
              if (user.active || user.verified) grant(user);
            }
        - language: python
          before: |
            def rename(user, name):
                user.name = name
                user.save()
          after: |
            def rename(user, name):
                user.name = name
      good:
        - language: python
          before: |
            def rename(user, name):
                print(name)
                user.name = name
          after: |
            def rename(user, name):
                user.name = name
