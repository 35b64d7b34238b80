id: trap/shell-redirection
description: A redirection sends output somewhere other than it seems to
severity: medium
languages: [shell]
max_per_file: 3
in: code
triggers:
  - { pattern: '\b(2>&1 +>+ *[\w/$"][^\s|]*)\s*$', certainty: likely }
message: '`$1` sends errors to where the output went before, and not to the file'
suggestion: Put `2>&1` after the redirection to the file.
wrong_if: only the standard output is meant to go to the file
examples: { bad: [{ certainty: likely, code: make 2>&1 > build.log }], good: [make > build.log 2>&1] }
