version: 1
# The examples spell one character of each made-up secret as an escape, so that no scanner takes this file for a leak.
rules:
  - id: security/secret-token
    description: A provider's access token is committed
    severity: critical
    cwe: CWE-798
    roles: [source, test, docs, vendored, generated]
    triggers:
      - { tool: secrets, args: { kind: token } }
    message: 'A credential is committed here: $name'
    suggestion: Revoke it now, since it stays in the history. Read its replacement from the environment or a secret store.
    wrong_if: it is made up, or already revoked
    examples:
      bad:
        - { language: javascript, code: "const token = 'gh\x70_Zk3Qv8Lr1Xw5Tn7Bd2Hy9Mc4Fs6Ja0PuE8Rg';" }
        - { path: tests/settings.py, code: "KEY = 'AK\x49AQ7RZ3LW5XN2VB6TD'" }
        - { path: .env, code: "STRIPE=sk_\x6cive_9Hq2Lx7Vb4Nc8Rt1Zm5Kd3Wy" }
      good:
        - { language: javascript, code: 'const token = process.env.GITHUB_TOKEN;' }
        - { language: shell, code: "export GITHUB_TOKEN=gh\x70_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx" }
        - { language: python, code: "KEY = 'AK\x49AIOSFODNN7EXAMPLE'" }

  - id: security/private-key
    description: A private key is committed
    severity: critical
    cwe: [CWE-798, CWE-321]
    triggers:
      - { tool: secrets, args: { kind: private-key } }
    message: A private key is committed here
    suggestion: Replace the key pair, since this one stays in the history, and load the new key from a secret store.
    wrong_if: the key protects nothing, as one made for a test does
    examples:
      bad:
        - path: deploy/key.pem
          code: "-----BEGIN PRIV\x41TE KEY-----\nMC4CAQAwBQYDK2VwBCIEIHq7Lw2Zx9Rt4Vb1Nc6Km3Yd8Fs5Jg0PuEaT7oWiXlQz\n-----END PRIV\x41TE KEY-----"
      good:
        - language: javascript
          code: "const isKey = text.startsWith('-----BEGIN PRIV\x41TE KEY-----');"

  - id: security/hardcoded-password
    description: A password or key is written out in code or settings
    severity: high
    cwe: [CWE-798, CWE-259]
    paths: ['!locale/', '!locales/', '!i18n/', '!translations/']
    triggers:
      - { tool: secrets, args: { kind: password } }
    message: The $name is written out here
    suggestion: Read it from the environment or a secret store, and change it if it has been in use.
    wrong_if: the value is public, or opens nothing outside a developer's machine
    examples:
      bad:
        - { language: python, code: "DB_PASSW\x4fRD = 'k9!Vr2#mQz7w'" }
        - { language: java, code: "class A { String api\x4bey = \"4f9c2b7e1a6d8053c7e2f1b9a4d6038e\"; }" }
        - { language: yaml, code: "url: postgres\x3a//app:r7Tq2xVm9@db.shop.io/main" }
      good:
        - { language: python, code: "DB_PASSWORD = os.environ['DB_PASSWORD']" }
        - { language: javascript, code: "const labels = { password: 'Enter your password', token: 'access_token' };" }
        - { language: yaml, code: 'password: ${DB_PASSWORD}' }
        - { language: yaml, code: 'url: postgres://app:postgres@localhost/main' }
