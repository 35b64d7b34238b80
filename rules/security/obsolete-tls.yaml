id: security/obsolete-tls
description: A broken version of SSL or TLS is chosen
languages: [javascript, typescript, python, java, kotlin, go, c, cpp, csharp, ruby]
severity: medium
cwe: [CWE-326, CWE-327]
in: code
triggers:
  - tool: call
    args:
      to:
        - '{minVersion,secureProtocol,ssl_version,min_version,MinVersion,SslProtocols,EnabledSslProtocols}:'
        - '*.{minVersion,ssl_version,min_version,minimum_version,MinVersion,SecurityProtocol,SslProtocols}='
        - '{ssl.SSLContext,SSLContext.getInstance}(0|protocol)'
    where:
      {
        value: '^(?:SSLv[23]|TLSv1(?:[._]1)?)(?:_method)?$|(?:PROTOCOL_|TLSVersion\.)(?:SSLv[23]|TLSv1(?:_1)?)$|\.Version(?:SSL30|TLS1[01])$|(?:SecurityProtocolType|SslProtocols)\.(?:Ssl[23]|Tls|Tls11)$',
      }
  - tool: call
    args:
      to:
        - '{SSLv2,SSLv3,TLSv1,TLSv1_1}_{,client_,server_}method()'
    languages: [c, cpp]
    message: $call has known attacks
message: $value has known attacks
suggestion: Require TLS 1.2 or later.
wrong_if: it is for one old device that supports nothing newer
examples:
  bad:
    - certainty: proved
      code: "tls.createServer({ minVersion: 'TLSv1' });"
    - { certainty: proved, language: go, code: 'var c = &tls.Config{MinVersion: tls.VersionTLS10}' }
    - { certainty: proved, language: python, code: 'context = ssl.SSLContext(ssl.PROTOCOL_TLSv1)' }
    - certainty: proved
      language: csharp
      code: |
        class A { void F() { ServicePointManager.SecurityProtocol = SecurityProtocolType.Tls12 | SecurityProtocolType.Tls; } }
  good:
    - "tls.createServer({ minVersion: 'TLSv1.2' });"
    - { language: python, code: 'context = ssl.SSLContext(ssl.PROTOCOL_TLSv1_2)' }
