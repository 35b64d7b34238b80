id: regression/loosened-bound
description: A bound now lets one more value through
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-193]
triggers:
  - tool: loosened-bound
message: '`$before` became `$after`, which moves the bound by one'
suggestion: Go back to `$before`, or add a test for the value at the boundary.
wrong_if: the old bound was the one that was off by one.
examples:
  bad:
    - language: javascript
      certainty: likely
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
      certainty: likely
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
      certainty: likely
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
      certainty: likely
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
