id: security/hardcoded-password
description: A password or key is written out in code or settings
severity: high
cwe: [CWE-798, CWE-259]
paths:
  [
    '!locale/',
    '!locales/',
    '!i18n/',
    '!translations/',
    '!openapi/',
    '!{openapi,swagger}*.{json,yaml,yml}',
    '!*.{bru,http}',
    '!**/api/requests/',
  ]
triggers:
  - { tool: secrets, args: { kind: password } }
message: The $name is written out here
suggestion: Read it from the environment or a secret store, and change it if it has been in use.
wrong_if: the value is public, or opens nothing outside a developer's machine
# One character of each made-up secret is an escape, so that no scanner takes this file for a leak.
examples:
  bad:
    - {
        certainty: proved,
        language: csharp,
        code: "class A { string db = \"Server=db.shop.io;User Id=sa;Passw\x6frd=r7Tq2xVm9Lp4;\"; }",
      }
    - { certainty: proved, language: yaml, code: "test:\n  pool: 1\nproduction:\n  passw\x6frd: r7Tq2xVm9Lp4" }
    - { certainty: proved, language: python, code: "DB_PASSW\x4fRD = 'k9!Vr2#mQz7w'" }
    - {
        certainty: proved,
        language: java,
        code: "class A { String api\x4bey = \"4f9c2b7e1a6d8053c7e2f1b9a4d6038e\"; }",
      }
    - { certainty: proved, language: yaml, code: "url: postgres\x3a//app:r7Tq2xVm9@db.shop.io/main" }
  good:
    - { language: csharp, code: "class A { string db = \"Server=localhost;User Id=sa;Passw\x6frd=r7Tq2xVm9Lp4;\"; }" }
    - path: settings/base.py
      language: python
      files: { settings/production.py: "SECRET_KEY = os.environ['SECRET_KEY']" }
      code: "SECRET_K\x45Y = '4f9c2b7e1a6d8053c7e2f1b9a4d6038e'"
    - { language: yaml, code: 'secret: Ch4ng3M3B3f0r3Us3x' }
    - { path: settings/ci.py, language: python, code: "DB_PASSW\x4fRD = 'k9!Vr2#mQz7w'" }
    - { language: yaml, code: "test:\n  passw\x6frd: r7Tq2xVm9Lp4" }
    - {
        language: html,
        code: "<script src='//maps.googleapis.com/maps/api/js?key=AI\x7aaSyC4n8Rk2Vw7Lq0Xe5Tb9Hd3Jm6Pf1Gs8Yu2Z'></script>",
      }
    - { language: php, code: "$rules = ['password' => 'required|string|max:255'];" }
    - { language: python, code: "# DB_PASSWORD = 'kq83Lmz0'" }
    - { language: python, code: "RECAPTCHA_SECRET = '6LeIxAcTAAAAAGG-vFI1TnRWxMZNFuojJ4WifJWe'" }
    - { language: python, code: "DB_PASSWORD = os.environ['DB_PASSWORD']" }
    - { language: javascript, code: "const labels = { password: 'Enter your password', token: 'access_token' };" }
    - { language: yaml, code: 'password: ${DB_PASSWORD}' }
    - { language: yaml, code: 'url: postgres://app:postgres@localhost/main' }
    - { language: php, code: "$password = 0x0000; if ($auth['password'] === 'oauth2') {}" }
    - { language: ruby, code: 'self.password_reset_token = "#{Time.current.to_i}-#{Utils.random_str(30)}"' }
    - { path: .env, code: SECRET_PASSWORD=0123456789abcdef0123456789abcdef }
