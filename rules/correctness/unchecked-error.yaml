id: correctness/unchecked-error
description: An error is stored and never read
severity: high
languages: [go]
cwe: [CWE-252]
triggers:
  - tool: unchecked-error
message: The error from `$call` is put in `$error` and $fate
suggestion: Test `$error` straight after the call, or assign it to `_` to show that it does not matter.
wrong_if: '`$call` cannot fail.'
examples:
  bad:
    - language: go
      certainty: likely
      code: |
        func save() error {
          err := write()
          err = flush()
          return err
        }
  good:
    - language: go
      code: |
        func save() error {
          err := write()
          err = errors.Join(err, flush())
          return err
        }
