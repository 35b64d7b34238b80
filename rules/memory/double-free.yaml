id: memory/double-free
description: Memory is freed twice
severity: high
languages: [c, cpp]
cwe: [CWE-415]
triggers:
  - tool: double-free
message: '`$use` frees `$pointer` a second time'
suggestion: Remove one of the two, or set `$pointer` to NULL after the first.
wrong_if: '`$pointer` is given new memory in between.'
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        int run(char *text) {
          free(text);
          if (failed) {
            free(text);
            return -1;
          }
          return 0;
        }
  good:
    - language: c
      code: |
        int run(char *text) {
          if (failed) {
            free(text);
            return -1;
          }
          free(text);
          return 0;
        }
