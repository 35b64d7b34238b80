id: correctness/impossible-condition
description: A condition always has the same outcome
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-570, CWE-571]
triggers:
  - tool: impossible-condition
message: '`$condition` $verdict'
suggestion: Correct the operator or the operand, so that the test says what was meant.
wrong_if: the constant outcome is intended.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: if (role !== 'admin' || role !== 'owner') refuse();
    - language: python
      certainty: likely
      code: |
        if mode == "r" or "w":
            start()
    - language: go
      certainty: likely
      code: func check(n int) bool { return n < 1 && n > 10 }
    - language: typescript
      certainty: likely
      code: if (typeof value === 'array') flatten(value);
    - language: c
      certainty: likely
      code: |
        int fill(int fd) {
          size_t got = receive(fd);
          if (got < 0) return -1;
          return 0;
        }
    - language: php
      certainty: likely
      code: if ($status = 200) { accept(); }
  good:
    - language: javascript
      code: if (role !== 'admin' && role !== 'owner') refuse();
    - language: go
      code: func check(n int) bool { return n < 1 || n > 10 }
    - language: python
      code: mode = given == "r" or "w"
