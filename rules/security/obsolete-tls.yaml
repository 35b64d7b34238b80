id: security/obsolete-tls
description: A broken version of SSL or TLS is chosen
languages: [javascript, typescript, python, java, kotlin, go, c, cpp, csharp, ruby]
severity: medium
cwe: [CWE-326, CWE-327]
in: code
triggers:
  - pattern: '\b(?:minVersion|secureProtocol|ssl_version) *[:=] *["'':](SSLv[23]|TLSv1(?:[._]1)?)(?:_method)?(?:["'']|$)'
  - pattern: '[(=] ?ssl\.PROTOCOL_(SSLv[23]|TLSv1(?:_1)?)\b'
  - pattern: '\bSSLContext\.getInstance\("(SSLv[23]|TLSv1(?:\.1)?)"'
  - pattern: '\bMinVersion *[:=] *tls\.Version(SSL30|TLS1[01])\b'
  - pattern: '\bSSL_CTX_new\((SSLv[23]|TLSv1(?:_1)?)_(?:client_|server_)?method\b'
  - pattern: '= *(?:SecurityProtocolType|SslProtocols)\.(Ssl[23]|Tls|Tls11)\b'
message: $1 has known attacks
suggestion: Require TLS 1.2 or later.
wrong_if: it is for one old device that supports nothing newer
examples:
  bad:
    - "tls.createServer({ minVersion: 'TLSv1' });"
    - { language: go, code: 'var c = &tls.Config{MinVersion: tls.VersionTLS10}' }
    - { language: python, code: 'context = ssl.SSLContext(ssl.PROTOCOL_TLSv1)' }
  good:
    - "tls.createServer({ minVersion: 'TLSv1.2' });"
    - { language: python, code: 'context = ssl.SSLContext(ssl.PROTOCOL_TLSv1_2)' }
