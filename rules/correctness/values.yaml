version: 1
definitions:
  - &every [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: correctness/null-dereference
    description: A value that is or may be null is tested before it is used
    severity: high
    languages: *every
    cwe: [CWE-476]
    triggers:
      - tool: null-dereference
    message: '`$use` fails when `$value` is null, and $reason'
    suggestion: Test `$value` first, and handle the case that it is null.
    wrong_if: something that this file does not show keeps `$value` from being null.
    examples:
      bad:
        - language: javascript
          code: |
            function name(user) {
              if (user === null && user.name) return user.name;
            }
        - language: java
          code: |
            class Users {
              int size(@Nullable String name) { return name.length(); }
            }
        - language: python
          code: |
            def tags(options=None):
                return options.get("tags")
        - language: c
          code: |
            void drop(struct node *node) {
              if (node == NULL) report(node->name);
            }
        - language: go
          code: |
            func get(url string) error {
              resp, err := http.Get(url)
              defer resp.Body.Close()
              if err != nil {
                return err
              }
              return nil
            }
        - language: csharp
          code: |
            class Users {
              string Name() {
                User user = null;
                return user.Name;
              }
            }
        - language: python
          code: |
            def year(text):
                return re.match(PATTERN, text).group(1)
      good:
        - language: python
          code: |
            def tags(options=None):
                options = options or {}
                return options.get("tags")
        - language: javascript
          code: |
            function name(user) {
              if (user === null) user = guest();
              return user.name;
            }
        - language: c
          code: |
            int size(struct node *node) {
              return node == NULL ? sizeof(*node) : node->size;
            }

  - id: correctness/off-by-one
    description: An index stays below the size of what it indexes
    severity: high
    languages: *every
    cwe: [CWE-193, CWE-125]
    triggers:
      - tool: off-by-one
    message: '`$cause` lets `$access` reach one past the last element'
    suggestion: 'Stop one earlier: the last index is the size minus one.'
    wrong_if: the collection has an element at its own size.
    examples:
      bad:
        - language: javascript
          code: |
            function sum(items) {
              for (let i = 0; i <= items.length; i++) add(items[i]);
            }
        - language: java
          code: |
            class Rows {
              Row last() { return rows.get(rows.size()); }
            }
        - language: go
          code: |
            func at(items []int, i int) int {
              if i > len(items) {
                return 0
              }
              return items[i]
            }
        - language: python
          code: |
            def show(items):
                for i in range(len(items) + 1):
                    print(items[i])
        - language: kotlin
          code: |
            fun show(items: List<Int>) {
              for (i in 0..items.size) println(items[i])
            }
        - language: c
          code: |
            void clear(void) {
              int slots[8];
              for (int i = 0; i <= 8; i++) slots[i] = 0;
            }
      good:
        - language: javascript
          code: |
            function sum(items) {
              for (let i = 1; i <= items.length; i++) add(items[i - 1]);
              items[items.length] = 0;
            }
        - language: go
          code: |
            func tails(text string) {
              for i := 0; i <= len(text); i++ {
                use(text[i:])
              }
            }

  - id: correctness/division-by-zero
    description: A divisor from input, or a size, is tested for zero
    severity: medium
    languages: [python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
    cwe: [CWE-369]
    triggers:
      - tool: division-by-zero
    message: '`$use` fails when `$divisor` is zero, and $why'
    suggestion: Test `$divisor` first, and handle the case that it is zero.
    wrong_if: something else keeps `$divisor` from being zero.
    examples:
      bad:
        - language: c
          code: |
            int rows(const char *text, int total) {
              int width = atoi(text);
              return total / width;
            }
        - language: python
          code: |
            def mean(values):
                return sum(values) / len(values)
      good:
        - language: python
          code: |
            def mean(values):
                if not values:
                    return 0
                return sum(values) / len(values)

  - id: correctness/impossible-condition
    description: A condition can come out either way
    severity: high
    languages: *every
    cwe: [CWE-570, CWE-571]
    triggers:
      - tool: impossible-condition
    message: '`$condition` $verdict'
    suggestion: Correct the operator or the operand, so that the test says what was meant.
    wrong_if: the constant outcome is intended.
    examples:
      bad:
        - language: javascript
          code: if (role !== 'admin' || role !== 'owner') refuse();
        - language: python
          code: |
            if mode == "r" or "w":
                start()
        - language: go
          code: func check(n int) bool { return n < 1 && n > 10 }
        - language: typescript
          code: if (typeof value === 'array') flatten(value);
        - language: c
          code: |
            int fill(int fd) {
              size_t got = receive(fd);
              if (got < 0) return -1;
              return 0;
            }
        - language: php
          code: if ($status = 200) { accept(); }
      good:
        - language: javascript
          code: if (role !== 'admin' && role !== 'owner') refuse();
        - language: go
          code: func check(n int) bool { return n < 1 || n > 10 }
        - language: python
          code: mode = given == "r" or "w"

  - id: correctness/copy-paste-slip
    description: Operands, tests, branches and keys that should differ do
    severity: medium
    languages: *every
    cwe: [CWE-1164]
    triggers:
      - tool: copy-paste-slip
    message: '$slip'
    suggestion: Change the copy to what was meant, or remove it.
    wrong_if: the repetition is deliberate.
    examples:
      bad:
        - language: java
          code: |
            class Box {
              boolean fits(Box other) { return other.width < other.width; }
            }
        - language: python
          code: |
            if size > 10:
                big()
            elif size > 10:
                medium()
        - language: javascript
          code: 'const limits = { min: 1, max: 5, min: 2 };'
        - language: go
          code: |
            func pick(fast bool) {
              if fast {
                run(1)
              } else {
                run(1)
              }
            }
        - language: csharp
          code: |
            class User {
              User(string name) { name = name; }
            }
        - language: ruby
          code: go if x > 0 && x > 0
      good:
        - language: javascript
          code: const isNan = value !== value;
        - language: c
          code: |
            int pair(void) {
              if (next() && next()) return 1;
              return 0;
            }
