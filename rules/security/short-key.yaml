id: security/short-key
description: An RSA or DSA key is too short
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: high
cwe: CWE-326
in: code
triggers:
  - tool: call
    args:
      to:
        - '{modulusLength,private_key_bits}:'
        - '{rsa,dsa}.generate_private_key(key_size)'
        - '{RSA,DSA}.{generate,new,Create}(0|bits)'
        - '{RSACryptoServiceProvider,RSA_generate_key,RSAKeyGenParameterSpec}(0)'
        - '{rsa.GenerateKey,RsaPrivateKey.new,RSA_generate_key_ex}(1)'
        - 'KeyPairGenerator{,.getInstance}.initialize(0)'
    where: { value: '^(?:512|768|1024)$' }
message: A key of $value bits is within reach of factoring
suggestion: Use at least 2048 bits, or an elliptic curve.
wrong_if: the key protects nothing
examples:
  bad:
    - certainty: proved
      code: "generateKeyPairSync('rsa', { modulusLength: 1024 });"
    - { certainty: proved, language: go, code: 'func f() { k, err := rsa.GenerateKey(rand.Reader, 1024) }' }
    - {
        certainty: proved,
        language: java,
        code: "class A { void f() { var g = KeyPairGenerator.getInstance(\"RSA\");\n g.initialize(512); } }",
      }
    - certainty: proved
      language: python
      code: |
        BITS = 1024
        key = rsa.generate_private_key(public_exponent=65537, key_size=BITS)
  good:
    - "generateKeyPairSync('rsa', { modulusLength: 4096 });"
