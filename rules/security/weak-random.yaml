id: security/weak-random
description: A predictable random generator is used, for a purpose that the code does not show
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: low
cwe: [CWE-338, CWE-330]
max_per_file: 3
triggers:
  - { tool: weak-random, where: { use: unknown } }
message: $call is predictable
suggestion: If the value must be hard to guess, use the platform's cryptographic generator.
wrong_if: nothing is gained by guessing the value
examples:
  bad:
    - certainty: proved
      language: javascript
      code: |
        const winner = Math.random();
    - certainty: proved
      language: java
      code: |
        class A { void f() throws Exception { int code = new java.util.Random().nextInt(99); } }
  good:
    - language: javascript
      code: |
        const jitter = Math.random() * 100;
    - language: java
      code: |
        class A { void f() throws Exception { java.util.Random source = java.security.SecureRandom.getInstance("DRBG"); source.nextInt(); } }
