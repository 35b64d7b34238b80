id: security/unverified-token
description: A JSON Web Token is accepted without its signature
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby]
severity: high
cwe: CWE-347
in: code
triggers:
  - tool: call
    args:
      to:
        - 'algorithms:'
    where: { value: '(?i)^none$' }
    message: With the algorithm `none`, anyone can write a token that is accepted
  - tool: call
    args:
      to:
        - '{verify_signature,RequireSignedTokens}:'
        - '*.RequireSignedTokens='
        - 'jwt.decode(2|verify)'
    where: { value: '^false$' }
  - pattern: '\breturn jwt\.UnsafeAllowNoneSignatureType'
    languages: [go]
message: The signature is not checked, so anyone can write a token that is accepted
suggestion: Verify the signature, with a fixed list of algorithms.
wrong_if: the claims are only looked at, and the token is verified before they are trusted
examples:
  bad:
    - certainty: proved
      code: "jwt.verify(token, key, { algorithms: ['HS256', 'none'] });"
    - { certainty: proved, language: python, code: 'claims = jwt.decode(token, options={"verify_signature": False})' }
    - certainty: proved
      language: ruby
      code: |
        claims = JWT.decode(token, nil, false)
  good:
    - "jwt.verify(token, key, { algorithms: ['HS256'] });"
