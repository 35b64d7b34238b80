id: memory/dangling-return
description: A function does not return the address of its own variable
severity: high
languages: [c, cpp]
cwe: [CWE-562]
triggers:
  - tool: dangling-return
message: '`$variable` ends with this function, so the returned pointer dangles'
suggestion: Allocate the result, or have the caller pass a buffer for it.
wrong_if: the pointer is never read.
examples:
  bad:
    - language: c
      code: |
        char *name(void) {
          char text[16];
          fill(text);
          return text;
        }
    - language: cpp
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
