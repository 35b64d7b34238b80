id: correctness/no-effect
description: A comparison or a sum stands where an assignment belongs
severity: high
languages: [javascript, typescript, python, c, cpp, php, ruby]
cwe: [CWE-482]
triggers:
  - tool: no-effect
message: '`$expression` stores nothing, because its value is thrown away'
suggestion: Write `$meant`, or use the value.
wrong_if: the operator is overloaded for its side effect.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def finish(job):
            job.state == 'done'
            job.save()
  good:
    - language: ruby
      code: |
        def done?(job)
          job.state == 'done'
        end
    - language: php
      code: |
        function allows($action, $user, $owner) {
          return match ($action) {
            'edit' => $user === $owner,
            default => false,
          };
        }
    - language: cpp
      code: |
        void order(char *data, int size) {
        #if (BYTE_ORDER == LITTLE_ENDIAN)
          reverse(data, size);
        #endif
        }
