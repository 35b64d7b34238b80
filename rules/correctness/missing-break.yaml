id: correctness/missing-break
description: A case runs on into the next one, which undoes or repeats its work
severity: high
languages: [javascript, typescript, java, c, cpp, php]
cwe: [CWE-484]
triggers:
  - tool: missing-break
message: The case `$label` has no `break`, so `$next` runs for it too
suggestion: End the case with `break`, or say in a comment that it falls through.
wrong_if: it is meant to fall through.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        switch (unit) {
          case 'hour':
            seconds = 3600;
          case 'minute':
            seconds = 60;
        }
  good:
    - language: javascript
      code: |
        switch (unit) {
          case 'hour':
            seconds *= 60;
          case 'minute':
            seconds *= 60;
        }
