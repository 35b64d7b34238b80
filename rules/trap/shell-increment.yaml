id: trap/shell-increment
description: An increment ends a script that runs under set -e
severity: high
languages: [shell]
max_per_file: 3
in: code
triggers:
  - { pattern: '^[ \t]*(\(\( *\w+\+\+ *\)\))[ \t]*$', certainty: likely }
actions: [{ pattern: ^\s*set +-\w*e|\berrexit\b, within: file }]
message: '`$1` has a failing status when the variable was 0, which ends the script'
suggestion: Count with `n=$((n + 1))`.
wrong_if: the variable is never 0 here, or `set -e` is off
examples:
  bad:
    - certainty: likely
      code: |-
        set -e
        ((count++))
  good:
    - |-
      set -e
      count=$((count + 1))
    - ((count++))
