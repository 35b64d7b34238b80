id: trap/shell-condition
description: A shell test does not compare what it seems to
severity: high
languages: [shell]
max_per_file: 3
in: code
triggers:
  - { pattern: '(?:^|[^\[])(\[ +-n +\$\{?\w+\}? +\])', certainty: likely }
  - pattern: (?:^|[^\[])(\[ +"?\$\{?[\w#?]+\}?"? +[<>] +"?[\w$]+"? +\])
    certainty: likely
    message: In `$1` the sign redirects to a file and compares nothing
  - pattern: (\[\[ +"?\$\{?[\w#?]+\}?"? +[<>] +\d+ +\]\])
    certainty: likely
    message: '`$1` compares text, so 10 is less than 9'
  - pattern: \[\[? +("?\$\{?\w+\}?"?==?"?[\w$]+"?) +\]
    certainty: likely
    message: Without spaces `$1` is one word, so the test is always true
message: '`$1` is true even when the variable is empty, because without quotes the test has only one argument'
suggestion: Quote each variable, put spaces around the operator, and compare numbers with `-gt` and `-lt`.
wrong_if: that case never occurs
examples:
  bad:
    - { certainty: likely, code: 'if [ -n $NAME ]; then greet; fi' }
    - { certainty: likely, code: 'if [ "$COUNT" > 5 ]; then warn; fi' }
    - { certainty: likely, code: 'if [[ $COUNT > 9 ]]; then warn; fi' }
    - { certainty: likely, code: 'if [ $MODE=fast ]; then hurry; fi' }
  good:
    - if [ -n "$NAME" ] && [[ -n $OTHER ]]; then greet; fi
