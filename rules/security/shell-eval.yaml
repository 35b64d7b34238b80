id: security/shell-eval
description: A script runs its arguments or a request's data as code
languages: [shell]
severity: high
cwe: CWE-78
in: code
triggers:
  - pattern: '\b(?:eval|(?:ba)?sh -c) +"[^"$]{1,200}(\$\{?(?:[1-9]|QUERY_STRING|REPLY|HTTP_\w+)\b\}?)'
message: $1 is pasted into a command that the shell reads again
suggestion: Run the command directly, with the value as one quoted argument.
wrong_if: only trusted callers choose that value
examples:
  bad:
    [
      { certainty: proved, code: 'eval "grep $1 users.txt"' },
      { certainty: proved, code: 'sh -c "ping ${QUERY_STRING}"' },
    ]
  good: ['grep -- "$1" users.txt', 'eval "$(ssh-agent -s)"']
