id: regression/dropped-default
description: The fallback for a missing value was removed
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-476]
triggers:
  - tool: dropped-default
message: The fallback in `$before` was removed, so nothing handles a missing `$value`
suggestion: Go back to `$before`.
wrong_if: '`$value` is never null or missing here.'
examples:
  bad:
    - language: javascript
      certainty: likely
      before: |
        function count(result) {
          const rows = result.rows ?? [];
          return rows.length;
        }
      after: |
        function count(result) {
          const rows = result.rows;
          return rows.length;
        }
      fixed: |
        function count(result) {
          const rows = result.rows ?? [];
          return rows.length;
        }
    - language: ruby
      certainty: likely
      before: |
        def settings(path)
          options = load_file(path) || {}
          options.merge(DEFAULTS)
        end
      after: |
        def settings(path)
          options = load_file(path)
          options.merge(DEFAULTS)
        end
    - language: python
      certainty: likely
      before: |
        def agent(headers):
            return headers.get("User-Agent")
      after: |
        def agent(headers):
            return headers["User-Agent"]
      fixed: |
        def agent(headers):
            return headers.get("User-Agent")
    - language: rust
      certainty: likely
      before: |
        fn port(text: &str) -> u16 {
            text.parse().unwrap_or(80)
        }
      after: |
        fn port(text: &str) -> u16 {
            text.parse().unwrap()
        }
      fixed: |
        fn port(text: &str) -> u16 {
            text.parse().unwrap_or(80)
        }
    - language: java
      certainty: likely
      before: |
        class Modes {
          boolean fast(String mode) { return "fast".equals(mode); }
        }
      after: |
        class Modes {
          boolean fast(String mode) { return mode.equals("fast"); }
        }
  good:
    - language: javascript
      before: |
        function count() {
          const rows = [];
          const all = rows ?? [];
          return all.length;
        }
      after: |
        function count() {
          const rows = [];
          const all = rows;
          return all.length;
        }
    - language: javascript
      before: const rows = (result) => result.rows || [];
      after: const rows = (result) => result.rows ?? [];
