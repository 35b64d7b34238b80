id: regression/removed-zero-check
description: A check for zero was removed, and the value is still a divisor
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-369]
triggers:
  - tool: removed-zero-check
message: The check `$check` no longer guards `$use`, which divides by zero when `$value` is 0
suggestion: Restore the check before the division.
wrong_if: '`$value` can never be zero here.'
examples:
  bad:
    - language: python
      certainty: likely
      before: |
        def mean(total, count):
            if count == 0:
                return 0
            return total / count
      after: |
        def mean(total, count):
            return total / count
    - language: rust
      certainty: likely
      before: |
        fn rate(done: u64, seconds: u64) -> u64 {
            if seconds > 0 { done / seconds } else { 0 }
        }
      after: |
        fn rate(done: u64, seconds: u64) -> u64 {
            done / seconds
        }
  good:
    - language: python
      before: |
        def mean(total, count):
            if count == 0:
                return 0
            return total / count
      after: |
        def mean(total, count):
            if not count:
                return 0
            return total / count
