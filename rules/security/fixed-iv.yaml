id: security/fixed-iv
description: Every message is encrypted with the same IV
languages: [javascript, typescript, python, java, kotlin]
severity: medium
cwe: [CWE-329, CWE-1204]
in: code
triggers:
  - pattern: '\bcreateCipheriv\([^,]{1,60},[^,]{1,60}, ?(?:["''][^"'']|Buffer\.(?:alloc\(\d{2}|from\(["'']))'
  - pattern: '\bIvParameterSpec\((?:new byte\[\d{1,2}\]|ByteArray\(\d{1,2}\)|")'
  - pattern: '\b(?:AES\.MODE_(?:CBC|GCM|CFB|OFB), ?(?:iv=|nonce=)?|modes\.(?:CBC|GCM|CTR)\()b["'']'
message: The IV is a constant, so messages that start alike are encrypted alike
suggestion: Make a random IV for each message, and store it beside the result.
wrong_if: each key encrypts one message only
examples:
  bad:
    - crypto.createCipheriv('aes-256-cbc', key, Buffer.alloc(16));
    - { language: java, code: 'class A { Object iv = new IvParameterSpec(new byte[16]); }' }
  good: ["crypto.createCipheriv('aes-256-cbc', key, crypto.randomBytes(16));"]
