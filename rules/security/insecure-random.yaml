id: security/insecure-random
description: A secret comes from a predictable random generator
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: high
cwe: [CWE-338, CWE-330]
in: code
triggers:
  - pattern: '\b(Math\.random|pseudoRandomBytes)\('
  - pattern: '(?:^|[^\w.])(random\.(?:random|randint|randrange|choices?|sample|getrandbits|randbytes))\('
    languages: [python]
  - pattern: '\b(new Random|Random\.next\w{3,6}|Random\.Shared\.Next|ThreadLocalRandom\.current|RandomStringUtils\.random\w{0,12})\('
    languages: [java, kotlin, csharp]
  - { pattern: '\b(rand\.(?:Intn|IntN|Int63n?|Int31n?|Uint32|Uint64))\(', languages: [go] }
  - { pattern: '(?:^|[^\w.>])(rand|mt_rand|uniqid|str_shuffle|lrand48)\(', languages: [c, cpp, php, ruby] }
actions:
  - tool: purpose
    args:
      words:
        [
          token,
          secret,
          password,
          passwd,
          nonce,
          salt,
          otp,
          csrf,
          iv,
          api key,
          session id,
          session key,
          private key,
          reset code,
          verification code,
          auth code,
        ]
      except:
        [
          mock,
          fake,
          dummy,
          test,
          sample,
          jitter,
          delay,
          backoff,
          cancel,
          cancellation,
          lock,
          next token,
          mask,
          prob,
          vocab,
        ]
unless:
  - { pattern: 'SystemRandom|\btokenizer\b', within: file }
message: $1 is predictable, and is used for $purpose
suggestion: Use the platform's cryptographic generator, such as crypto.randomBytes, secrets, SecureRandom or crypto/rand.
wrong_if: nothing is gained by guessing the value
examples:
  bad:
    - const resetToken = Math.random().toString(36).slice(2);
    - { language: python, code: "def make_password():\n    return ''.join(random.choice(LETTERS) for _ in range(12))" }
    - { language: java, code: 'class A { int otp = new Random().nextInt(999999); }' }
    - { language: go, code: 'func newSessionID() int { return rand.Intn(1000000) }' }
    - { language: php, code: '$token = md5(uniqid());' }
    - { language: c, code: 'void f() { int nonce = rand(); }' }
  good:
    - const delay = Math.random() * 1000;
    - const token = crypto.randomBytes(32).toString('hex');
