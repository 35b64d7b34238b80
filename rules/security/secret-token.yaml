id: security/secret-token
description: A provider's access token is committed
severity: critical
cwe: CWE-798
roles: [source, test, docs, vendored, generated]
triggers:
  - { tool: secrets, args: { kind: token } }
message: 'A credential is committed here: $name'
suggestion: Revoke it now, since it stays in the history. Read its replacement from the environment or a secret store.
wrong_if: it is made up, or already revoked
# One character of each made-up secret is an escape, so that no scanner takes this file for a leak.
examples:
  bad:
    - { certainty: proved, language: javascript, code: "const token = 'gh\x70_Zk3Qv8Lr1Xw5Tn7Bd2Hy9Mc4Fs6Ja0PuE8Rg';" }
    - { certainty: proved, path: tests/settings.py, code: "KEY = 'AK\x49AQ7RZ3LW5XN2VB6TD'" }
    - { certainty: proved, path: .env, code: "STRIPE=sk_\x6cive_9Hq2Lx7Vb4Nc8Rt1Zm5Kd3Wy" }
  good:
    - { language: javascript, code: 'const token = process.env.GITHUB_TOKEN;' }
    - { language: shell, code: "export GITHUB_TOKEN=gh\x70_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx" }
    - { language: python, code: "KEY = 'AK\x49AIOSFODNN7EXAMPLE'" }
