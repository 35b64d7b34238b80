id: trap/shell
description: A shell command does something other than it seems to
severity: medium
languages: [shell]
max_per_file: 3
in: code
triggers:
  - { pattern: '(?:^|[^\[])(\[ +-n +\$\{?\w+\}? +\])', certainty: likely }
  - pattern: (?:^|[^\[])(\[ +"?\$\{?[\w#?]+\}?"? +[<>] +"?[\w$]+"? +\])
    certainty: likely
    message: In `$1` the sign redirects to a file and compares nothing. Use -gt or -lt
  - pattern: (\[\[ +"?\$\{?[\w#?]+\}?"? +[<>] +\d+ +\]\])
    certainty: likely
    message: '`$1` compares text, so 10 is less than 9. Use -gt or -lt'
  - pattern: \[\[? +("?\$\{?\w+\}?"?==?"?[\w$]+"?) +\]
    certainty: likely
    message: Without spaces `$1` is one word, so the test is always true
  - pattern: ^[ \t]*((?:local|export|readonly) +\w+="?\$\(.*)\n[ \t]*(?:if +\[+ +"?|\w+=)\$\?
    certainty: likely
    message: The status after `$1` is that of the declaration, so a failure of the command goes unseen. Assign on a line of its own
  - pattern: \b(2>&1 +>+ *[\w/$"][^\s|]*)\s*$
    certainty: likely
    message: '`$1` sends errors to where the output went before, and not to the file. Put 2>&1 last'
  - pattern: '\b(?:cd|mkdir(?: -p)?|source|-[defx]) +("~/[^"]*")'
    certainty: likely
    message: In quotes the ~ of $1 is not the home folder. Use the variable HOME
  - pattern: ^[ \t]*(\(\( *\w+\+\+ *\)\))[ \t]*$
    certainty: likely
    message: '`$1` has a failing status when the variable was 0, which ends a script under set -e'
message: '`$1` is true even when the variable is empty, because without quotes the test has only one argument'
suggestion: Quote the variable, or use the form that the message names.
wrong_if: that case never occurs
examples:
  bad:
    - { certainty: likely, code: 'if [ -n $NAME ]; then greet; fi' }
    - { certainty: likely, code: 'if [ "$COUNT" > 5 ]; then warn; fi' }
    - certainty: likely
      code: |-
        f() {
          local out=$(build)
          if [ $? -ne 0 ]; then exit 1; fi
        }
    - { certainty: likely, code: make 2>&1 > build.log }
    - { certainty: likely, code: cd "~/work" }
    - certainty: likely
      code: |-
        set -e
        ((count++))
    - { certainty: likely, code: 'if [[ $COUNT > 9 ]]; then warn; fi' }
    - { certainty: likely, code: 'if [ $MODE=fast ]; then hurry; fi' }
  good:
    - if [ -n "$NAME" ] && [[ -n $OTHER ]]; then make > build.log 2>&1; fi
