id: security/unverified-token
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
