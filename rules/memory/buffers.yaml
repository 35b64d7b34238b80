version: 1
rules:
  - id: memory/unbounded-copy
    description: Text is copied into a fixed buffer only with a limit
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
          code: |
            void greet(const char *name) {
              char line[32];
              strcpy(line, name);
            }
        - language: c
          code: |
            void ask(void) {
              char word[16];
              scanf("%s", word);
            }
        - language: cpp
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

  - id: memory/buffer-overflow
    description: An index or a length stays within its buffer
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
          code: |
            void copy(const char *name) {
              char line[32];
              memcpy(line, name, strlen(name));
            }
        - language: c
          code: |
            void receive(int fd) {
              char data[64];
              int n = read(fd, data, sizeof data);
              data[n] = 0;
            }
        - language: c
          code: |
            int pick(const char *text, int *table) {
              int i = atoi(text);
              return table[i];
            }
        - language: cpp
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

  - id: memory/format-string
    description: A format is a literal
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

  - id: memory/wrong-size
    description: A size measures the whole of what it is used for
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
          code: |
            void reset(struct state *state) {
              memset(state, 0, sizeof(state));
            }
        - language: c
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

  - id: memory/size-overflow
    description: The size of an allocation or a copy cannot wrap around
    severity: medium
    languages: [c, cpp]
    cwe: [CWE-190, CWE-680]
    triggers:
      - tool: size-overflow
    message: '`$size` can overflow, and `$call` then works with the wrong size'
    suggestion: Check the factors against `SIZE_MAX` and multiply them as `size_t`, or use `calloc`.
    wrong_if: the factors are limited before they get here.
    examples:
      bad:
        - language: c
          code: |
            void *pixels(int width, int height) {
              return malloc(width * height * 4);
            }
      good:
        - language: c
          code: |
            void *pixels(int width, int height) {
              if (width > 4096 || height > 4096) return NULL;
              return malloc(width * height * 4);
            }
