version: 1
definitions:
  - &languages [javascript, typescript, python, java, kotlin, go, rust, c, cpp, csharp, php, ruby]
rules:
  - id: security/weak-cipher
    description: Data is encrypted with a broken cipher or mode
    languages: *languages
    severity: high
    cwe: CWE-327
    in: code
    triggers:
      - pattern: '(?i)\b(?:createCipher(?:iv)?|Cipher\.new|Cipher\.getInstance)\( ?["''`]((?:des|3des|desede|rc[24]|arcfour|bf|blowfish)\b[\w/-]{0,30}|aes[\w-]{0,8}[/-]ecb[\w/]{0,20})["''`]'
      - pattern: '(?i)\bopenssl_encrypt\([^,]{1,80}, ?["'']((?:des|rc[24]|bf)\b[\w-]{0,20}|aes-\d{3}-ecb)["'']'
      - pattern: '\bCipher\.getInstance\("(AES)"'
        message: Plain "AES" means ECB mode, in which equal blocks of data give equal blocks of output
      - pattern: '\bcrypto\.(createCipher)\('
        message: createCipher uses no salt and the same IV every time
      - pattern: '\b(DES3?|ARC[24]|Blowfish)\.new\('
      - pattern: '\b(?:algorithms|modes)\.(TripleDES|ARC4|Blowfish|ECB)\('
      - pattern: '[,=:] ?(?:AES\.MODE_|CipherMode\.|CryptoJS\.mode\.)(ECB)\b'
      - pattern: '\b(des|rc4)\.New(?:TripleDES)?Cipher\('
      - pattern: '\b(DES|TripleDES|RC2)(?:CryptoServiceProvider\(|\.Create\(|\.encrypt\()'
      - pattern: '\bEVP_(des_\w{3,12}|rc[24]|aes_\d{3}_ecb)\(\)'
      - { pattern: '\b(Des|TdesEde3|Rc4)::new', languages: [rust] }
    message: $1 does not keep data secret
    suggestion: Use AES-GCM or ChaCha20-Poly1305, with a new random nonce for each message.
    wrong_if: a file format or protocol that you do not control demands it
    examples:
      bad:
        - crypto.createCipheriv('aes-128-ecb', key, null);
        - { language: python, code: 'cipher = AES.new(key, AES.MODE_ECB)' }
        - { language: java, code: 'class A { Cipher c = Cipher.getInstance("DES/CBC/PKCS5Padding"); }' }
        - { language: kotlin, code: 'val c = Cipher.getInstance("AES")' }
        - { language: go, code: 'func f() { c, err := rc4.NewCipher(key) }' }
        - { language: csharp, code: 'class A { void F() { aes.Mode = CipherMode.ECB; } }' }
        - { language: php, code: "openssl_encrypt($data, 'des-ede3', $key);" }
        - { language: ruby, code: "OpenSSL::Cipher.new('rc4')" }
        - { language: c, code: 'void f() { EVP_EncryptInit(c, EVP_des_cbc(), k, iv); }' }
      good:
        - crypto.createCipheriv('aes-256-gcm', key, nonce);
        - { language: java, code: 'class A { Cipher c = Cipher.getInstance("RSA/ECB/OAEPPadding"); }' }

  - id: security/fixed-iv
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

  - id: security/short-key
    description: An RSA or DSA key is too short
    languages: *languages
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

  - id: security/weak-password-hash
    description: A password is hashed with MD5 or SHA-1
    languages: *languages
    severity: high
    cwe: [CWE-916, CWE-327, CWE-328]
    in: code
    triggers:
      - pattern: '(?i)\b(?:createHash|MessageDigest\.getInstance|hashlib\.new|hash)\(["''](md5|sha-?1)["'']'
      - pattern: '(?i)\b(md5|sha1)(?:hex|\.sum|\.new|\.create|\.hashdata|\.hexdigest|\.digest|::compute|::digest)?\('
    actions:
      - tool: purpose
        args:
          words: [password, passwd, pwd, passphrase, pw]
          except: [legacy, old, pwned, breach, breached, ntlm, mysql, postgres, cache, htpasswd, digest auth]
    unless:
      - pattern: 'usedforsecurity ?= ?False|(?:function|def|func|fn) (?:md5|sha1)'
    message: $1 is used for $purpose, and billions of guesses a second can be tried against it
    suggestion: Use Argon2, scrypt or bcrypt.
    wrong_if: a protocol that you do not control demands this hash
    examples:
      bad:
        - const stored = crypto.createHash('md5').update(password).digest('hex');
        - { language: python, code: 'digest = hashlib.sha1(user_password.encode()).hexdigest()' }
        - {
            language: java,
            code: 'class A { byte[] hashPassword(byte[] p) { return MessageDigest.getInstance("MD5").digest(p); } }',
          }
        - { language: go, code: 'func f(password string) { sum := md5.Sum([]byte(password)) }' }
        - "const hash = crypto.createHash('sha1');\nhash.update(user.password);"
        - { language: php, code: '$stored = md5($password);' }
        - { language: ruby, code: 'stored = Digest::MD5.hexdigest(password)' }
      good:
        - const etag = crypto.createHash('md5').update(body).digest('hex');

  - id: security/insecure-random
    description: A secret comes from a predictable random generator
    languages: *languages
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
        - {
            language: python,
            code: "def make_password():\n    return ''.join(random.choice(LETTERS) for _ in range(12))",
          }
        - { language: java, code: 'class A { int otp = new Random().nextInt(999999); }' }
        - { language: go, code: 'func newSessionID() int { return rand.Intn(1000000) }' }
        - { language: php, code: '$token = md5(uniqid());' }
        - { language: c, code: 'void f() { int nonce = rand(); }' }
      good:
        - const delay = Math.random() * 1000;
        - const token = crypto.randomBytes(32).toString('hex');

  - id: security/unverified-token
    description: A JSON Web Token is accepted without its signature
    languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby]
    severity: high
    cwe: CWE-347
    in: code
    triggers:
      - pattern: '(?i)\b(algorithms ?[:=] ?\[[^\]]{0,80}["'']none["''])'
      - pattern: '(["'']verify_signature["'']: ?False)'
      - pattern: '\bjwt\.decode\([^()]{1,120}(verify ?= ?False)'
      - pattern: '\bJWT\.decode\([^(),]{1,60}, ?\w{1,30}, ?(false)'
      - pattern: '\b(RequireSignedTokens ?= ?false)'
      - pattern: '\breturn jwt\.(UnsafeAllowNoneSignatureType)'
    message: With $1, anyone can write a token that is accepted
    suggestion: Verify the signature, with a fixed list of algorithms.
    wrong_if: the claims are only looked at, and the token is verified before they are trusted
    examples:
      bad:
        - "jwt.verify(token, key, { algorithms: ['HS256', 'none'] });"
        - { language: python, code: 'claims = jwt.decode(token, options={"verify_signature": False})' }
      good: ["jwt.verify(token, key, { algorithms: ['HS256'] });"]
