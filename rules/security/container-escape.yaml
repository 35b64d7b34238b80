id: security/container-escape
description: A container is given control of its host
languages: [yaml]
severity: medium
cwe: CWE-250
in: code
triggers:
  - pattern: '^ +(privileged|hostPID): *true\b'
message: With $1, a break-in to this container is a break-in to its host
suggestion: Grant only the capabilities and devices that it needs.
wrong_if: managing the host is this container's job
examples:
  bad: [{ certainty: proved, code: "securityContext:\n  privileged: true" }]
  good: ["securityContext:\n  privileged: false"]
