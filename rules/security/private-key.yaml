id: security/private-key
description: A private key is committed
severity: critical
cwe: [CWE-798, CWE-321]
triggers:
  - { tool: secrets, args: { kind: private-key } }
max_per_file: 1
message: A private key is committed here
suggestion: Replace the key pair, since this one stays in the history, and load the new key from a secret store.
wrong_if: the key protects nothing, as one made for a test does
# One character of each made-up secret is an escape, so that no scanner takes this file for a leak.
examples:
  bad:
    - certainty: proved
      path: deploy/key.pem
      code: "-----BEGIN PRIV\x41TE KEY-----\nMC4CAQAwBQYDK2VwBCIEIHq7Lw2Zx9Rt4Vb1Nc6Km3Yd8Fs5Jg0PuEaT7oWiXlQz\n-----END PRIV\x41TE KEY-----"
  good:
    - path: README.md
      code: "A key starts with -----BEGIN PRIV\x41TE KEY-----, and a certificate looks like this:\n-----BEGIN CERTIFICATE-----\nMC4CAQAwBQYDK2VwBCIEIHq7Lw2Zx9Rt4Vb1Nc6Km3Yd8Fs5Jg0PuEaT7oWiXlQz\nA key ends with -----END PRIV\x41TE KEY-----"
    - language: javascript
      code: "const isKey = text.startsWith('-----BEGIN PRIV\x41TE KEY-----');"
