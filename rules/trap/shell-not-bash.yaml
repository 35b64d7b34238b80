id: trap/shell-not-bash
description: A script for /bin/sh uses what only Bash has
severity: high
languages: [shell]
max_per_file: 1
in: code
triggers:
  - { pattern: '(?:^|[ \t;])(\[\[) ', certainty: likely }
  - { pattern: '^[ \t]*(source|declare|pushd) ', certainty: likely }
  - { pattern: '^[ \t]*(\w+=\()', certainty: likely }
  - { pattern: ' (<<<) ', certainty: likely }
actions: [{ pattern: ^#! ?/(usr/)?bin/(env )?sh\b, within: file }]
message: '`$1` is not in the POSIX shell, so this fails where /bin/sh is dash, as on Debian and Ubuntu'
suggestion: Use the POSIX form, or start the script with `#!/usr/bin/env bash`.
wrong_if: the script only runs where /bin/sh is Bash, or a BusyBox that has this
examples:
  bad:
    - certainty: likely
      code: |-
        #!/bin/sh
        if [[ -f "$1" ]]; then run; fi
    - certainty: likely
      code: |-
        #!/bin/sh
        source .env
    - certainty: likely
      code: |-
        #!/bin/sh
        names=(a b)
    - certainty: likely
      code: |-
        #!/bin/sh
        read -r name <<< "$line"
  good:
    - |-
      #!/bin/bash
      if [[ -f "$1" ]]; then source .env; fi
