id: memory/buffer-overflow
description: An index or a length can exceed its buffer
severity: high
languages: [c, cpp]
cwe: [CWE-119, CWE-787, CWE-125]
triggers:
  - tool: buffer-overflow
message: '`$access` can go past the end of `$buffer`: $why'
suggestion: Check the index or the length against the size of `$buffer` first.
wrong_if: a check elsewhere keeps it within `$buffer`.
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        void copy(const char *name) {
          char line[32];
          memcpy(line, name, strlen(name));
        }
    - language: c
      certainty: likely
      code: |
        void receive(int fd) {
          char data[64];
          int n = read(fd, data, sizeof data);
          data[n] = 0;
        }
    - language: c
      certainty: likely
      code: |
        int pick(const char *text, int *table) {
          int i = atoi(text);
          return table[i];
        }
    - language: cpp
      certainty: likely
      code: |
        void end() {
          char line[8];
          line[8] = 0;
        }
  good:
    - language: c
      code: |
        void receive(int fd) {
          char data[64];
          int n = read(fd, data, sizeof data - 1);
          data[n] = 0;
        }
    - language: c
      code: |
        int pick(const char *text, int *table) {
          int i = atoi(text);
          if (i < 0 || i >= SLOTS) return 0;
          return table[i];
        }
