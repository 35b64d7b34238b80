id: correctness/division-by-zero
description: A divisor that can be zero is not tested before the division
severity: medium
languages: [python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-369]
triggers:
  - tool: division-by-zero
message: '`$use` fails when `$divisor` is zero, and $why'
suggestion: Test `$divisor` first, and handle the case that it is zero.
wrong_if: something else keeps `$divisor` from being zero.
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        int rows(const char *text, int total) {
          int width = atoi(text);
          return total / width;
        }
    - language: python
      certainty: suspected
      code: |
        def mean(values):
            return sum(values) / len(values)
    - language: python
      certainty: likely
      code: |
        def share(part, whole):
            ratio = part / whole
            if whole == 0:
                return 0
            return ratio
  good:
    - language: python
      code: |
        def mean(values):
            if not values:
                return 0
            return sum(values) / len(values)
    # regression/removed-zero-check reports this one.
    - language: c
      before: |
        int share(int parts) {
          assert(parts != 0);
          int each = 8 / parts;
          return each;
        }
      after: |
        int share(int parts) {
          int each = 8 / parts;
          assert(parts != 0);
          return each;
        }
