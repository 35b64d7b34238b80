id: security/docker-root-user
description: An image's last user is root
languages: [dockerfile]
severity: medium
cwe: CWE-250
in: code
triggers:
  - pattern: '(?i)^USER +(?:root|0)\b.*(?:\n(?:(?:[^UF\n]|U[^S\n]|F[^R\n]).*)?)*\n(?:CMD|ENTRYPOINT)\b'
unless:
  - { pattern: '\b(?:gosu|su-exec|setpriv)\b', within: file }
message: The image switches to root here, and starts its program without switching back
suggestion: Add a USER line for an unprivileged user before the program starts.
wrong_if: the entry point drops its privileges itself
examples:
  bad: [{ certainty: proved, code: "FROM node\nUSER root\nRUN apt-get update\nCMD [\"node\"]" }]
  good:
    [
      "FROM node\nUSER root\nRUN apt-get update\nUSER node\nCMD [\"node\"]",
      "FROM alpine\nUSER root\nRUN apk add su-exec\nCMD [\"start\"]",
    ]
