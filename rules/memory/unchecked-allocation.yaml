id: memory/unchecked-allocation
description: An allocation is used before it is tested
severity: medium
languages: [c, cpp]
cwe: [CWE-690, CWE-476]
triggers:
  - tool: unchecked-allocation
message: '`$pointer` is NULL when `$call` fails, and $why'
suggestion: Test `$pointer` straight after the allocation.
wrong_if: '`$call` never returns NULL in this program.'
examples:
  bad:
    - language: c
      certainty: suspected
      code: |
        struct job *create(void) {
          struct job *job = malloc(sizeof *job);
          job->status = 0;
          return job;
        }
    - language: c
      certainty: likely
      code: |
        int create(char **out) {
          *out = malloc(8);
          if (out == NULL) return -1;
          return 0;
        }
  good:
    - language: c
      code: |
        struct job *create(void) {
          struct job *job = malloc(sizeof *job);
          if (!job) return NULL;
          job->status = 0;
          return job;
        }
