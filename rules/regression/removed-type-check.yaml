id: regression/removed-type-check
description: A type check was removed, and the code still assumes the type
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-704]
triggers:
  - tool: removed-type-check
message: The check `$check` no longer guards `$use`, which fails when `$value` has another type
suggestion: Restore the check, or convert `$value` where it comes in.
wrong_if: '`$value` always has that type here.'
examples:
  bad:
    - language: javascript
      certainty: likely
      before: |
        function clean(value) {
          if (typeof value !== 'string') return '';
          return value.trim();
        }
      after: |
        function clean(value) {
          return value.trim();
        }
    - language: java
      certainty: likely
      before: |
        class Point {
          boolean equals(Object other) {
            if (!(other instanceof Point)) return false;
            return ((Point) other).x == x;
          }
        }
      after: |
        class Point {
          boolean equals(Object other) {
            return ((Point) other).x == x;
          }
        }
  good:
    - language: python
      before: |
        def show(value):
            if isinstance(value, str):
                log("text")
            print(value)
      after: |
        def show(value):
            print(value)
