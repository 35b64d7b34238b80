id: security/logged-secret
description: Credentials stay out of logs
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-532]
triggers:
  - tool: logged-secret
message: '`$name` is written to the log by `$logger`'
suggestion: Leave `$name` out, or log only whether it is set.
wrong_if: '`$name` does not hold a real credential here'
examples:
  bad:
    - certainty: likely
      code: console.log(`signing in ${user.name} with ${user.password}`);
    - { certainty: likely, language: go, code: "package a\nfunc f() { log.Printf(\"got %s\", accessToken) }" }
  good:
    - console.log(shouldResetPassword);
    - { language: rust, code: 'fn f() { debug!("valid until {}", api_token.valid_until); }' }
    - console.log('password set:', password !== undefined, hasPassword);
