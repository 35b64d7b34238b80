id: security/fixed-iv
description: Every message is encrypted with the same IV
languages: [javascript, typescript, python, java, kotlin, go, csharp, php]
severity: medium
cwe: [CWE-329, CWE-1204]
in: code
triggers:
  - tool: call
    args:
      fixed: true
      to:
        - 'createCipheriv(2)'
        - 'IvParameterSpec(0)'
        - 'GCMParameterSpec(1)'
        - 'AES.new(2|iv|nonce)'
        - 'modes.{CBC,GCM,CTR,CFB,OFB}(0)'
        - 'cipher.New{CBCEncrypter,CFBEncrypter,CTR,OFB}(1)'
        - 'openssl_encrypt(4)'
        - '*.CreateEncryptor(1)'
        - '*.IV='
message: The IV is a constant, so messages that start alike are encrypted alike
suggestion: Make a random IV for each message, and store it beside the result.
wrong_if: each key encrypts one message only
examples:
  bad:
    - certainty: proved
      code: crypto.createCipheriv('aes-256-cbc', key, Buffer.alloc(16));
    - { certainty: proved, language: java, code: 'class A { Object iv = new IvParameterSpec(new byte[16]); }' }
    - certainty: proved
      language: java
      code: |
        class A { void f() throws Exception { byte[] iv = "0123456789abcdef".getBytes(); use(new IvParameterSpec(iv)); } }
    - certainty: proved
      language: python
      code: |
        IV = b'0123456789abcdef'
        cipher = AES.new(key, AES.MODE_CBC, iv=IV)
    - certainty: proved
      language: php
      code: |
        openssl_encrypt($data, 'aes-256-cbc', $key, 0, '0123456789abcdef');
  good:
    - "crypto.createCipheriv('aes-256-cbc', key, crypto.randomBytes(16));"
    - language: java
      code: |
        class A { void f() throws Exception { byte[] iv = new byte[16]; random.nextBytes(iv); use(new IvParameterSpec(iv)); } }
