id: correctness/shell-unsafe-remove
description: A recursive rm starts at the root when a variable is empty
languages: [shell]
severity: high
cwe: CWE-73
in: code
triggers:
  - pattern: '\brm +(?:-\w{1,4} +)?-[a-z]{0,3}[rR][a-z]{0,3} +(?:-\w{1,4} +|-- +)?"?\$\{?(\w+)\}?"?/"?(?:\*|\s|$)'
    certainty: likely
unless:
  - { pattern: '\bset +-[a-z]{0,8}u|\bnounset\b|\$\{$1:[?=-]|-[nzd] +"?\$\{?$1\b|\b$1=["'']?[\w/.~]', within: file }
message: If $1 is empty or unset, this removes everything under /
suggestion: Write the variable with :? after its name, so that the shell stops when it is empty.
wrong_if: $1 can never be empty here
examples:
  bad:
    - { certainty: likely, code: 'rm -rf "$BUILD_DIR"/*' }
    - { certainty: likely, code: 'rm -rf ${TARGET}/' }
  good: ['rm -rf "${BUILD_DIR:?}"/*', "set -eu\nrm -rf \"$BUILD_DIR\"/*", 'rm -rf "$BUILD_DIR"']
