id: security/short-key
description: An RSA or DSA key is too short
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: high
cwe: CWE-326
in: code
triggers:
  - pattern: '\b(?:modulusLength: ?|key_size ?= ?|[RD]SA\.(?:generate|new|Create)\(|RSACryptoServiceProvider\(|RSA_generate_key\(|Rsa::generate\()(512|768|1024)\b'
  - pattern: '\b(?:rsa\.GenerateKey|RsaPrivateKey::new|RSA_generate_key_ex)\([^,]{1,40}, ?(512|768|1024)\b'
  - pattern: '["'']private_key_bits["''] ?=> ?(512|768|1024)\b'
  - pattern: '\bKeyPairGenerator\.getInstance\("[RD]SA"[^\n]{0,80}\n?[^\n]{0,80}\.initialize\((512|768|1024)\b'
message: A key of $1 bits is within reach of factoring
suggestion: Use at least 2048 bits, or an elliptic curve.
wrong_if: the key protects nothing
examples:
  bad:
    - "generateKeyPairSync('rsa', { modulusLength: 1024 });"
    - { language: go, code: 'func f() { k, err := rsa.GenerateKey(rand.Reader, 1024) }' }
    - {
        language: java,
        code: "class A { void f() { var g = KeyPairGenerator.getInstance(\"RSA\");\n g.initialize(512); } }",
      }
  good: ["generateKeyPairSync('rsa', { modulusLength: 4096 });"]
