id: memory/use-after-free
description: Memory is used after it is freed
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
      certainty: likely
      code: |
        int finish(struct job *job) {
          free(job);
          return job->status;
        }
    - language: c
      certainty: likely
      code: |
        void clear(struct node *head) {
          for (struct node *n = head; n; n = n->next) free(n);
        }
    - language: cpp
      certainty: likely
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
