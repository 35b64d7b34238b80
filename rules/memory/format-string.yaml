id: memory/format-string
description: A variable is used as a format string
severity: high
languages: [c, cpp]
cwe: [CWE-134]
triggers:
  - tool: format-string
message: '`$format` is the format of `$call`, so a `%` in it reads or writes memory'
suggestion: Use `"%s"` as the format, and pass `$format` after it.
wrong_if: '`$format` is always a constant without conversions.'
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        void show(const char *message) {
          printf(message);
        }
  good:
    - language: c
      code: |
        void show(const char *message) {
          printf("%s", message);
        }
