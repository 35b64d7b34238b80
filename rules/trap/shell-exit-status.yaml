id: trap/shell-exit-status
description: A declaration hides the exit status of the command in it
severity: high
languages: [shell]
max_per_file: 3
in: code
triggers:
  - pattern: ^[ \t]*((?:local|export|readonly) +\w+="?\$\(.*)\n[ \t]*(?:if +\[+ +"?|\w+=)\$\?
    certainty: likely
message: The status after `$1` is that of the declaration, so a failure of the command goes unseen
suggestion: Declare the variable on one line, and assign it on the next.
wrong_if: the status does not matter
examples:
  bad:
    - certainty: likely
      code: |-
        f() {
          local out=$(build)
          if [ $? -ne 0 ]; then exit 1; fi
        }
  good:
    - |-
      f() {
        local out
        out=$(build)
        if [ $? -ne 0 ]; then exit 1; fi
      }
