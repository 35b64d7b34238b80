id: correctness/duplicate-constant
description: Two constants of one series have the same number
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-1164]
triggers:
  - tool: duplicate-constant
message: '$slip'
suggestion: Give it a number of its own, or define it by the other name.
wrong_if: one is meant as another name for the other.
examples:
  bad:
    - language: typescript
      certainty: likely
      code: |
        enum Status {
          Draft = 1,
          Sent = 2,
          Paid = 3,
          Refunded = 3,
        }
    - language: python
      certainty: likely
      code: |
        FLAG_READ = 1
        FLAG_WRITE = 2
        FLAG_DELETE = 4
        FLAG_SHARE = 4
  good:
    - language: python
      code: |
        TIMEOUT_READ = 30
        TIMEOUT_WRITE = 30
        TIMEOUT_IDLE = 90
        TIMEOUT_CONNECT = 5
    - language: typescript
      code: |
        enum Level {
          Low = 1,
          Medium = 2,
          High = 3,
          Default = 2,
        }
    - language: python
      code: |
        MSG_IN_LOGIN = 1
        MSG_IN_PING = 2
        MSG_IN_DATA = 3
        MSG_IN_QUIT = 4
        MSG_OUT_READY = 1
