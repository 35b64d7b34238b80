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
  - tool: shape
    languages: [java, kotlin]
    args: { is: '$PARSER.{parse|parseClaimsJwt}($_)', $PARSER: { origin: { text: '^Jwts\.parser[^;]*setSigningKey' } } }
    message: This call also accepts a token with no signature. `parseClaimsJws` does not
  - tool: shape
    languages: [javascript, typescript, go, java, kotlin]
    args:
      is: ['{jwt|JWT|jsonwebtoken}.decode($_)', '$_.ParseUnverified(...)']
      function: { name: '(?i)\w*(?:authenticate|authori[sz]e|(?:verify|validate)_?(?:token|jwt))\w*' }
      not: { source: '\.verify\w*\(|\.Verify\w*\(|\.Parse(?:WithClaims)?\(' }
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
    - { certainty: likely, code: 'function authenticate(req) { req.user = jwt.decode(req.headers.token); }' }
    - certainty: likely
      language: java
      code: 'class A { Object f(String token) { return Jwts.parser().setSigningKey(key).parse(token); } }'
  good:
    - 'function expiry(token) { return jwt.decode(token).exp; }'
    - "jwt.verify(token, key, { algorithms: ['HS256'] });"
