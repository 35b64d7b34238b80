id: security/weak-password-hash
description: A password is hashed with MD5 or SHA-1
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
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
