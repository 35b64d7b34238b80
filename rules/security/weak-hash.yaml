id: security/weak-hash
description: MD5 or SHA-1 is used, for a purpose that the code does not show
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: low
cwe: [CWE-328, CWE-327]
triggers:
  - { tool: weak-hash, where: { use: unknown } }
message: Two inputs with the same $algorithm hash can be made on purpose
suggestion: Use SHA-256.
wrong_if: nobody gains by forging the input, or a protocol demands this hash
examples:
  bad:
    - certainty: proved
      language: javascript
      code: |
        const proof = crypto.createHash('md5').update(contract).digest('hex');
    - certainty: proved
      language: java
      code: |
        class A { void f() throws Exception { String name = "SHA1"; MessageDigest.getInstance(name); } }
  good:
    - language: javascript
      code: |
        const etag = crypto.createHash('md5').update(body).digest('hex');
    - language: javascript
      code: |
        crypto.createHmac('sha1', key);
    - language: java
      code: |
        class A { void f() throws Exception { MessageDigest.getInstance("SHA-256"); } }
