version: 1
rules:
  - id: correctness/shell-unsafe-remove
    description: A recursive rm starts at the root when a variable is empty
    languages: [shell]
    severity: high
    cwe: CWE-73
    in: code
    triggers:
      - pattern: '\brm +(?:-\w{1,4} +)?-[a-z]{0,3}[rR][a-z]{0,3} +(?:-\w{1,4} +|-- +)?"?\$\{?(\w+)\}?"?/"?(?:\*|\s|$)'
    unless:
      - { pattern: '\bset +-[a-z]{0,8}u|\bnounset\b|\$\{$1:[?=-]|-[nzd] +"?\$\{?$1\b|\b$1=["'']?[\w/.~]', within: file }
    message: If $1 is empty or unset, this removes everything under /
    suggestion: Write the variable with :? after its name, so that the shell stops when it is empty.
    wrong_if: $1 can never be empty here
    examples:
      bad: ['rm -rf "$BUILD_DIR"/*', 'rm -rf ${TARGET}/']
      good: ['rm -rf "${BUILD_DIR:?}"/*', "set -eu\nrm -rf \"$BUILD_DIR\"/*", 'rm -rf "$BUILD_DIR"']

  - id: security/shell-eval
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
      bad: ['eval "grep $1 users.txt"', 'sh -c "ping ${QUERY_STRING}"']
      good: ['grep -- "$1" users.txt', 'eval "$(ssh-agent -s)"']

  - id: security/world-writable
    description: A file is made writable by every user
    languages: [shell, dockerfile, python, javascript, typescript, go, php, ruby, c, cpp]
    severity: medium
    cwe: CWE-732
    in: code
    triggers:
      - { pattern: '\bchmod +(?:-R +)?(0?777|0?666|[ao]\+rwx?)\s', languages: [shell, dockerfile] }
      - pattern: '\b[fl]?[cC]hmod(?:Sync)?\([^()]{1,80}, *(0o?777)\)'
    unless:
      - pattern: '/tmp\b|/dev/'
    message: Mode $1 lets every user on the machine replace this file
    suggestion: Give it to the user or group that needs it, with a mode such as 755 or 660.
    wrong_if: nothing trusts what it holds
    examples:
      bad: ['chmod -R 777 /var/www', { language: python, code: 'os.chmod(path, 0o777)' }]
      good: ['chmod 755 /var/www', 'chmod 1777 /scratch']

  - id: security/docker-root-user
    description: An image's last user is root
    languages: [dockerfile]
    severity: medium
    cwe: CWE-250
    triggers:
      - pattern: '(?i)^USER +(?:root|0)\b.*(?:\n(?:(?:[^UF\n]|U[^S\n]|F[^R\n]).*)?)*\n(?:CMD|ENTRYPOINT)\b'
    message: The image switches to root here, and starts its program without switching back
    suggestion: Add a USER line for an unprivileged user before the program starts.
    wrong_if: the entry point drops its privileges itself
    examples:
      bad: ["FROM node\nUSER root\nRUN apt-get update\nCMD [\"node\"]"]
      good: ["FROM node\nUSER root\nRUN apt-get update\nUSER node\nCMD [\"node\"]"]

  - id: security/container-escape
    description: A container is given control of its host
    languages: [yaml]
    severity: medium
    cwe: CWE-250
    triggers:
      - pattern: '^ +(privileged|hostPID): *true\b'
    message: With $1, a break-in to this container is a break-in to its host
    suggestion: Grant only the capabilities and devices that it needs.
    wrong_if: managing the host is this container's job
    examples:
      bad: ["securityContext:\n  privileged: true"]
      good: ["securityContext:\n  privileged: false"]

  - id: security/terraform-open-ingress
    description: An administration or database port is open to the whole internet
    languages: [terraform]
    severity: high
    cwe: CWE-284
    in: code
    triggers:
      - pattern: '\bfrom_port *= *(22|3389|3306|5432|1433|6379|27017|9200)\b[^}]{0,400}"(?:0\.0\.0\.0|::)/0"[^\n]{0,9}'
      - pattern: '"(?:0\.0\.0\.0|::)/0"[^}]{0,400}\n *from_port *= *(22|3389|3306|5432|1433|6379|27017|9200)\b'
    unless:
      - pattern: '(?:\begress *\{|"egress")[^}]{0,400}\n *from_port *= *$1\b'
        within: file
    message: Port $1 is open to every address on the internet
    suggestion: Allow only the networks or security groups that need it.
    wrong_if: this host is a bastion that is meant to be reached from anywhere
    examples:
      bad: ["ingress {\n  from_port = 22\n  to_port = 22\n  cidr_blocks = [\"0.0.0.0/0\"]\n}"]
      good:
        - "ingress {\n  from_port = 443\n  to_port = 443\n  cidr_blocks = [\"0.0.0.0/0\"]\n}"
        - "ingress {\n  from_port = 22\n  cidr_blocks = [\"10.0.0.0/8\"]\n}\negress {\n  cidr_blocks = [\"0.0.0.0/0\"]\n}"
        - "egress {\n  from_port = 5432\n  cidr_blocks = [\"0.0.0.0/0\"]\n}"

  - id: security/terraform-public-data
    description: A bucket or database is open to the public
    languages: [terraform]
    severity: high
    cwe: CWE-732
    in: code
    triggers:
      - pattern: '\b(acl *= *"public-read(?:-write)?"|publicly_accessible *= *true)'
      - pattern: '\b(members? *= *\[? *"all(?:Authenticated)?Users")'
    message: $1 opens this resource to anyone
    suggestion: Keep it private, and grant access to named principals.
    wrong_if: everything in it is meant to be public
    examples:
      bad: ['acl = "public-read"', 'publicly_accessible = true']
      good: ['acl = "private"', '# publicly_accessible = true']

  - id: security/terraform-admin-policy
    description: A policy allows every action
    languages: [terraform]
    severity: high
    cwe: CWE-269
    in: code
    triggers:
      - pattern: '\b(?:actions|Action)"? *[=:] *(?:\[ *)?"\*"'
    unless:
      - { pattern: '"Deny"', within: file }
    message: This policy allows every action
    suggestion: List the actions that its holder needs.
    wrong_if: it is meant for administrators, or is a boundary that other policies narrow
    examples:
      bad: ["statement {\n  actions = [\"*\"]\n  resources = [\"*\"]\n}"]
      good: ["statement {\n  actions = [\"s3:GetObject\"]\n}"]
