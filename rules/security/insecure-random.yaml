id: security/insecure-random
description: A secret comes from a predictable random generator
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: high
cwe: [CWE-338, CWE-330]
in: code
triggers:
  - { tool: weak-random, where: { use: secret } }
message: $call is predictable, and is used for $purpose
suggestion: Use the platform's cryptographic generator, such as crypto.randomBytes, secrets, SecureRandom or crypto/rand.
wrong_if: nothing is gained by guessing the value
examples:
  bad:
    - {
        certainty: proved,
        code: 'function newToken() { const index = Math.random() * 26; return LETTERS[index | 0]; }',
      }
    - certainty: proved
      code: const resetToken = Math.random().toString(36).slice(2);
    - {
        certainty: proved,
        language: python,
        code: "def make_password():\n    return ''.join(random.choice(LETTERS) for _ in range(12))",
      }
    - { certainty: proved, language: java, code: 'class A { int otp = new Random().nextInt(999999); }' }
    - {
        certainty: proved,
        language: go,
        code: "package a\nimport \"math/rand\"\nfunc newSessionID() int { return rand.Intn(1000000) }",
      }
    - { certainty: proved, language: php, code: '$token = md5(uniqid());' }
    - { certainty: proved, language: c, code: 'void f() { int nonce = rand(); }' }
    - certainty: proved
      language: java
      code: |
        class A { Random source = new Random(); long newToken() { return source.nextLong(); } }
    - certainty: proved
      language: python
      code: |
        from random import getrandbits as bits
        n = bits(64)
        log(n)
        reset_token = hex(n)
    - certainty: proved
      language: ruby
      code: |
        otp = rand(999_999)
  good:
    - { language: ruby, code: 'token = SecureRandom.hex(rand(16..24))' }
    - 'function newPassword() { const length = 20 + Math.random() * 9; return secureText(length); }'
    - "const host = { id: Math.random() };\nstart();\nwait();\nlog();\nhost.token = given;"
    - { language: php, code: '$token = sha1($config->salt . uniqid());' }
    - const salt = Math.random().toString(36);
    - 'const query = { SignatureNonce: Math.random() };'
    - const delay = Math.random() * 1000;
    - const token = crypto.randomBytes(32).toString('hex');
    - language: java
      code: |
        class A { void f() throws Exception { Random random = new SecureRandom(); long token = random.nextLong(); } }
    - language: java
      code: |
        class A { long newToken(Random random) { return random.nextLong(); } }
    - language: python
      code: |
        from random import SystemRandom
        random = SystemRandom()
        token = random.choice(LETTERS)
    - language: python
      code: |
        token = random.choice(api_tokens)
    - language: go
      code: |
        package a
        import "crypto/rand"
        func f(nonce []byte) { rand.Read(nonce) }
    - { language: php, code: '$token = uniqid(bin2hex(random_bytes(16)));' }
