id: security/terraform-open-ingress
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
  bad: [{ certainty: proved, code: "ingress {\n  from_port = 22\n  to_port = 22\n  cidr_blocks = [\"0.0.0.0/0\"]\n}" }]
  good:
    - "ingress {\n  from_port = 443\n  to_port = 443\n  cidr_blocks = [\"0.0.0.0/0\"]\n}"
    - "ingress {\n  from_port = 22\n  cidr_blocks = [\"10.0.0.0/8\"]\n}\negress {\n  cidr_blocks = [\"0.0.0.0/0\"]\n}"
    - "egress {\n  from_port = 5432\n  cidr_blocks = [\"0.0.0.0/0\"]\n}"
