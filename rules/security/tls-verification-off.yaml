id: security/tls-verification-off
description: The other side's certificate or host key is not checked
severity: high
cwe: [CWE-295, CWE-297]
in: code
languages:
  [javascript, typescript, python, java, kotlin, go, rust, c, cpp, csharp, php, ruby, shell, dockerfile, workflow]
triggers:
  - pattern: '\b((?:rejectUnauthorized|strictSSL) *[:=] *false)\b'
    languages: [javascript, typescript]
  - pattern: '\b(NODE_TLS_REJECT_UNAUTHORIZED *[=:] *["'']?0["'']?)'
  - pattern: '\b((?:verify|verify_ssl|verify_certs|check_hostname) ?= ?False|_create_unverified_context|(?:verify_mode|cert_reqs) ?= ?ssl\.CERT_NONE|AutoAddPolicy\(\))'
    languages: [python]
  - pattern: '\b(NoopHostnameVerifier(?:\.INSTANCE|\(\))|ALLOW_ALL_HOSTNAME_VERIFIER\)|InsecureTrustManagerFactory\.INSTANCE|TrustAllStrategy(?:\.INSTANCE|\(\)))'
    languages: [java, kotlin]
  - pattern: '\b(checkServerTrusted)\([^(){}]{0,200}\)[\w\s]{0,60}\{(?:\s|//.*\n){0,200}\}'
    languages: [java, kotlin]
  - pattern: '([hH]ostnameVerifier) ?[({] ?\(?\w{1,20}, ?\w{1,20}\)? ?-> ?true\b'
    languages: [java, kotlin]
  - { pattern: '\b(InsecureSkipVerify *[:=] *true|InsecureIgnoreHostKey\(\))', languages: [go] }
  - { pattern: '\b(danger_accept_invalid_(?:certs|hostnames)\(true\)|SslVerifyMode::NONE)', languages: [rust] }
  - pattern: '\b(CURLOPT_SSL_VERIFY(?:PEER|HOST) *(?:,|=>) *(?:0L?|false|FALSE))\b'
    languages: [c, cpp, php]
  - { pattern: '\bSSL_(?:CTX_)?set_verify\([^,]{1,80}, *(SSL_VERIFY_NONE)', languages: [c, cpp] }
  - { pattern: '(["'']verify(?:_peer|_peer_name)?["''] *=> *false)', languages: [php] }
  - pattern: '\b(ServerCertificate(?:Custom)?ValidationCallback) *\+?= *(?:\([^()]{0,120}\) *=> *true|delegate *\{ *return true|HttpClientHandler\.Dangerous)'
    languages: [csharp]
  - { pattern: '\bverify_mode *(?:=>?|:) *OpenSSL::SSL::(VERIFY_NONE)', languages: [ruby] }
  - pattern: '\b(?:curl|wget) (?:[^|;&]{0,200} )?(--insecure|--no-check-certificate|-[fsSL]{0,4}k[fsSL]{0,4}) '
    languages: [shell, dockerfile, workflow]
unless:
  - pattern: '\blocalhost\b|127\.0\.0\.1|\bjwt\.'
  - { pattern: 'nosec\b|nolint', in: anywhere }
  # The user has asked for it, or the code checks in a way of its own.
  - pattern: '(?i)\b(?:if|unless|case|when)\b.{0,120}(?:insecure|verif|ssl|tls|cert|trust|unauthori[sz]ed|self.?signed|host.?key)|Verify(?:PeerCertificate|Connection)\b|\b(?:func|function|def|fn) .{0,60}insecure'
    within: function
message: $1 accepts any certificate or host key, so anyone on the network path can pose as the server
suggestion: Leave the check on. For a private authority, add its certificate to those that are trusted.
wrong_if: the connection never leaves the machine, or the peer is checked in another way
examples:
  bad:
    - 'const agent = new https.Agent({ rejectUnauthorized: false });'
    - process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';
    - { language: python, code: 'requests.get(url, verify=False)' }
    - {
        language: java,
        code: "class A { public void checkServerTrusted(X509Certificate[] c, String t) {\n // all\n } }",
      }
    - { language: kotlin, code: 'val b = builder.hostnameVerifier { _, _ -> true }' }
    - { language: go, code: 'var c = &tls.Config{InsecureSkipVerify: true}' }
    - { language: rust, code: 'fn f() { Client::builder().danger_accept_invalid_certs(true); }' }
    - { language: c, code: 'void f() { curl_easy_setopt(h, CURLOPT_SSL_VERIFYPEER, 0L); }' }
    - {
        language: csharp,
        code: 'class A { void F() { h.ServerCertificateCustomValidationCallback = (a, b, c, d) => true; } }',
      }
    - { language: php, code: 'curl_setopt($h, CURLOPT_SSL_VERIFYPEER, false);' }
    - { language: ruby, code: 'http.verify_mode = OpenSSL::SSL::VERIFY_NONE' }
    - { language: shell, code: 'curl -sk https://registry.shop.io/tool -o tool' }
  good:
    - 'const agent = new https.Agent({ rejectUnauthorized: true }); // not rejectUnauthorized: false'
    - { language: python, code: "def f(context, insecure):\n    if insecure:\n        context.check_hostname = False" }
    - { language: go, code: 'var c = &tls.Config{InsecureSkipVerify: options.Insecure}' }
    - { language: shell, code: 'curl -k https://localhost:8443/health' }
