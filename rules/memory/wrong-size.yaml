id: memory/wrong-size
description: A size is that of a pointer, or leaves out the terminator
severity: high
languages: [c, cpp]
cwe: [CWE-131, CWE-467, CWE-787]
triggers:
  - tool: wrong-size
message: '`$size` is the wrong size: $why'
suggestion: Pass the number of bytes that the data really takes.
wrong_if: that really is the size that was meant.
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        void reset(struct state *state) {
          memset(state, 0, sizeof(state));
        }
    - language: c
      certainty: likely
      code: |
        char *copy(const char *text) {
          char *out = malloc(strlen(text));
          strcpy(out, text);
          return out;
        }
  good:
    - language: c
      code: |
        void reset(struct state *state) {
          char line[8];
          memset(state, 0, sizeof(*state));
          memset(line, 0, sizeof(line));
        }
