id: security/weak-password-hash
description: A password is hashed with MD5 or SHA-1
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: high
cwe: [CWE-916, CWE-327, CWE-328]
paths: ['!migrations/', '!migrate/']
in: code
triggers:
  - { tool: weak-hash, where: { use: password } }
message: $algorithm is used for $purpose, and billions of guesses a second can be tried against it
suggestion: Use Argon2, scrypt or bcrypt.
wrong_if: a protocol that you do not control demands this hash
examples:
  bad:
    - {
        certainty: proved,
        language: php,
        code: 'function f($user, $typed) { $user->password = md5(SECRET . $typed); }',
      }
    - certainty: proved
      code: const stored = crypto.createHash('md5').update(password).digest('hex');
    - { certainty: proved, language: python, code: 'digest = hashlib.sha1(user_password.encode()).hexdigest()' }
    - {
        certainty: proved,
        language: java,
        code: 'class A { byte[] hashPassword(byte[] p) { return MessageDigest.getInstance("MD5").digest(p); } }',
      }
    - { certainty: proved, language: go, code: 'func f(password string) { sum := md5.Sum([]byte(password)) }' }
    - certainty: proved
      code: "const hash = crypto.createHash('sha1');\nhash.update(user.password);"
    - { certainty: proved, language: php, code: '$stored = md5($password);' }
    - { certainty: proved, language: ruby, code: 'stored = Digest::MD5.hexdigest(password)' }
    - certainty: proved
      language: python
      code: |
        from hashlib import md5 as digest
        stored = digest(password).hexdigest()
    - certainty: proved
      language: csharp
      code: |
        class A { byte[] F(byte[] password) { return SHA1.HashData(password); } }
    - certainty: proved
      language: python
      code: |
        def digest(text):
            return hashlib.md5(text.encode()).hexdigest()
        stored = digest(form.password)
  good:
    - { language: ruby, code: 'queue_password = Digest::SHA1.hexdigest("queue#{ENV.fetch("APP_SECRET")}")' }
    - { language: python, code: 'key = hashlib.md5(settings.secret).digest()' }
    - const etag = crypto.createHash('md5').update(body).digest('hex');
    - language: python
      code: |
        key = hashlib.md5(password_file, usedforsecurity=False)
    - language: php
      code: |
        $stored = hash('sha512', $password);
    - "function createNTLMHash(password) { return crypto.createHash('md4').update(password); }"
    - { language: php, code: '$response = md5($password . $challenge);' }
    - { language: php, code: '$token = sha1($salt . $user->passwordHash);' }
