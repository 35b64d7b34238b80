id: regression/removed-bounds-check
description: A bounds check was removed, and the index or element is still used
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-129]
triggers:
  - tool: removed-bounds-check
message: The check `$check` no longer guards `$use`, which fails when `$value` is empty or out of range
suggestion: Restore the check before `$use`.
wrong_if: every caller keeps `$value` in range.
examples:
  bad:
    - language: python
      certainty: likely
      before: |
        def initial(name):
            if not name:
                return ""
            return name[0]
      after: |
        def initial(name):
            return name[0]
    - language: go
      certainty: likely
      before: |
        func second(parts []string) string {
          if len(parts) < 2 {
            return ""
          }
          return parts[1]
        }
      after: |
        func second(parts []string) string {
          return parts[1]
        }
    - language: java
      certainty: likely
      before: |
        class Table {
          Row at(int i) {
            if (i < 0 || i >= rows.length) return null;
            return rows[i];
          }
        }
      after: |
        class Table {
          Row at(int i) {
            if (i >= rows.length) return null;
            return rows[i];
          }
        }
    - language: cpp
      certainty: likely
      before: |
        int top(std::vector<int>& stack) {
          if (stack.empty()) return 0;
          return stack.back();
        }
      after: |
        int top(std::vector<int>& stack) {
          return stack.back();
        }
    - language: c
      certainty: likely
      before: |
        void put(char *out, const char *in, size_t n) {
          if (n > LIMIT) return;
          memcpy(out, in, n);
        }
      after: |
        void put(char *out, const char *in, size_t n) {
          memcpy(out, in, n);
        }
  good:
    - language: go
      before: |
        func first(parts []string) string {
          if len(parts) == 0 {
            return ""
          }
          return parts[0]
        }
      after: |
        func first(parts []string) string {
          if len(parts) < 1 {
            return ""
          }
          return parts[0]
        }
    - language: javascript
      before: |
        function show(items) {
          if (items.length === 0) return;
          for (const item of items) print(item);
        }
      after: |
        function show(items) {
          for (const item of items) print(item);
        }
