version: 1
rules:
  - id: memory/use-after-free
    description: Memory is not used after it is freed
    severity: high
    languages: [c, cpp]
    cwe: [CWE-416]
    triggers:
      - tool: use-after-free
    message: '`$use` uses `$pointer` after it is freed'
    suggestion: Take what you need from `$pointer` first, and free it last.
    wrong_if: '`$pointer` is given new memory in between.'
    examples:
      bad:
        - language: c
          code: |
            int finish(struct job *job) {
              free(job);
              return job->status;
            }
        - language: c
          code: |
            void clear(struct node *head) {
              for (struct node *n = head; n; n = n->next) free(n);
            }
        - language: cpp
          code: |
            void stop(Worker* worker) {
              delete worker;
              worker->join();
            }
      good:
        - language: c
          code: |
            void renew(struct job *job) {
              free(job);
              job = create();
              job->status = 0;
            }

  - id: memory/double-free
    description: Memory is freed once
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

  - id: memory/dangling-return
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

  - id: memory/unchecked-allocation
    description: An allocation is tested before it is used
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
          code: |
            struct job *create(void) {
              struct job *job = malloc(sizeof *job);
              job->status = 0;
              return job;
            }
        - language: c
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
