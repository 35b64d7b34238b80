id: memory/unbounded-copy
description: Text of any length is copied into a fixed buffer
severity: high
languages: [c, cpp]
cwe: [CWE-120, CWE-787]
triggers:
  - tool: unbounded-copy
message: '`$call` copies $source into `$buffer`, whose size is fixed'
suggestion: Use `snprintf` or `fgets` with `sizeof $buffer`, or give the conversion a width.
wrong_if: the text is known to be shorter than `$buffer`.
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        void greet(const char *name) {
          char line[32];
          strcpy(line, name);
        }
    - language: c
      certainty: likely
      code: |
        void ask(void) {
          char word[16];
          scanf("%s", word);
        }
    - language: cpp
      certainty: likely
      code: |
        void locate(const char* home) {
          char path[64];
          sprintf(path, "%s/.config", home);
        }
  good:
    - language: c
      code: |
        void greet(const char *name) {
          char line[32];
          if (strlen(name) >= sizeof line) return;
          strcpy(line, name);
        }
