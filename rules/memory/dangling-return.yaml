id: memory/dangling-return
description: A function returns the address of its own variable
severity: high
languages: [c, cpp]
cwe: [CWE-562]
triggers:
  - tool: dangling-return
message: '`$variable` is freed when this function returns, so the returned pointer is invalid'
suggestion: Allocate the result, or have the caller pass a buffer for it.
wrong_if: the pointer is never read.
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        char *name(void) {
          char text[16];
          fill(text);
          return text;
        }
    - language: cpp
      certainty: likely
      code: |
        const char* name() {
          std::string text = build();
          return text.c_str();
        }
  good:
    - language: c
      code: |
        char *name(void) {
          static char text[16];
          fill(text);
          return text;
        }
