id: security/terraform-admin-policy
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
  bad: [{ certainty: proved, code: "statement {\n  actions = [\"*\"]\n  resources = [\"*\"]\n}" }]
  good: ["statement {\n  actions = [\"s3:GetObject\"]\n}"]
