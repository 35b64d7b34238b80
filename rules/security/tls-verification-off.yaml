id: security/tls-verification-off
description: The other side's certificate or host key is not checked
severity: high
cwe: [CWE-295, CWE-297]
in: code
max_per_file: 1
languages:
  [javascript, typescript, python, java, kotlin, go, rust, c, cpp, csharp, php, ruby, shell, dockerfile, workflow]
triggers:
  - tool: call
    args:
      to:
        - '{rejectUnauthorized,strictSSL}:'
        - '*.{rejectUnauthorized,strictSSL}='
    where: { value: '^false$' }
    languages: [javascript, typescript]
    message: &off '`$call` set to `$value` accepts any certificate, so anyone on the network path can pose as the server'
  - tool: call
    args:
      to:
        - '{verify_ssl,verify_certs,check_hostname,cert_reqs}:'
        - '{*.get,*.post,*.put,*.patch,*.delete,*.head,*.request,*.send,*.stream,*Client,*.client,*.resource}.verify:'
        - '*.{verify,verify_ssl,check_hostname,verify_mode}='
        - 'TCPConnector(ssl)'
    where: { value: '^false$|\.CERT_NONE$' }
    languages: [python]
    message: *off
  - tool: call
    args:
      to:
        - 'InsecureSkipVerify:'
        - '*.InsecureSkipVerify='
        - '*.danger_accept_invalid_{certs,hostnames}(0)'
    where: { value: '^true$' }
    languages: [go, rust]
    message: *off
  - tool: call
    args:
      to:
        - 'curl_{,easy_}setopt(2) if CURLOPT_SSL_VERIFYPEER'
        - 'curl_{,easy_}setopt(2) if CURLOPT_SSL_VERIFYHOST'
        - '{CURLOPT_SSL_VERIFYPEER,CURLOPT_SSL_VERIFYHOST,verify,verify_peer,verify_peer_name}:'
    where: { value: '^(?:false|0)$' }
    languages: [c, cpp, php]
    message: *off
  - tool: call
    args:
      to:
        - 'SSL_{,CTX_}set_verify(1)'
        - '*.set_verify(0)'
        - 'verify_mode:'
        - '*.verify_mode='
    where: { value: '(?:VERIFY_|SslVerifyMode\.)NONE$' }
    languages: [c, cpp, rust, ruby]
    message: *off
  - tool: call
    args:
      to:
        - '{ssl._create_unverified_context,AutoAddPolicy,ssh.InsecureIgnoreHostKey,Http.withoutVerifying}()'
    languages: [python, go, php]
    message: '`$call` accepts any certificate or host key, so anyone on the network path can pose as the server'
  - pattern: '\b(NODE_TLS_REJECT_UNAUTHORIZED *[=:] *["'']?0["'']?)'
  - pattern: '\b(NoopHostnameVerifier(?:\.INSTANCE|\(\))|ALLOW_ALL_HOSTNAME_VERIFIER\)|InsecureTrustManagerFactory\.INSTANCE|TrustAllStrategy(?:\.INSTANCE|\(\)))'
    languages: [java, kotlin]
  - pattern: '\b(checkServerTrusted)\([^(){}]{0,200}\)[\w\s]{0,60}\{(?:\s|//.*\n){0,200}\}'
    languages: [java, kotlin]
  - pattern: '([hH]ostnameVerifier) ?[({] ?\(?\w{1,20}, ?\w{1,20}\)? ?-> ?true\b'
    languages: [java, kotlin]
  - pattern: '\bboolean (verify)\((?:final )?String \w{1,20}, (?:final )?SSLSession \w{1,20}\)\s{0,20}\{\n?\s{0,40}return true;'
    languages: [java]
  - pattern: '\b(ServerCertificate(?:Custom)?ValidationCallback) *\+?= *(?:\([^()]{0,120}\) *=> *true|delegate *\{ *return true|HttpClientHandler\.Dangerous)'
    languages: [csharp]
  - pattern: '\b(?:curl|wget) (?:[^|;&]{0,200} )?(--insecure|--no-check-certificate|-[fsSL]{0,4}k[fsSL]{0,4}) '
    languages: [shell, dockerfile, workflow]
unless:
  - pattern: '\blocalhost\b|127\.0\.0\.1|\bjwt\.'
  - { pattern: 'nosec\b|nolint', in: anywhere }
  # Its name says that it is the one for such peers.
  - pattern: '(?:[a-z]Insecure|\binsecure(?:Agent|Client))\w* ?='
  # The user has asked for it, or the code checks in a way of its own.
  - pattern: '(?i)\b(?:if|unless|case|when)\b.{0,120}(?:insecure|verif|ssl|tls|cert|trust|unauthori[sz]ed|self.?signed|host.?key)|Verify(?:PeerCertificate|Connection)\b|\b(?:func|function|def|fn) .{0,60}insecure'
    within: function
  # The same, as the condition of `?:`.
  - pattern: '(?i)(?:insecure|verif|unauthori[sz]ed|self.?signed)[^\n?:;{]{0,60}\n? {1,40}\? '
    within: function
message: $1 accepts any certificate or host key, so anyone on the network path can pose as the server
suggestion: Leave the check on. For a private authority, add its certificate to those that are trusted.
wrong_if: the connection never leaves the machine, or the peer is checked in another way
examples:
  bad:
    - { certainty: proved, code: 'const tls = useSsl ? { rejectUnauthorized: false } : false;' }
    - certainty: proved
      code: 'const agent = new https.Agent({ rejectUnauthorized: false });'
    - certainty: proved
      code: process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';
    - { certainty: proved, language: python, code: 'requests.get(url, verify=False)' }
    - {
        certainty: proved,
        language: java,
        code: "class A { public void checkServerTrusted(X509Certificate[] c, String t) {\n // all\n } }",
      }
    - certainty: proved
      language: java
      code: 'class A { public boolean verify(String host, SSLSession session) { return true; } }'
    - { certainty: proved, language: kotlin, code: 'val b = builder.hostnameVerifier { _, _ -> true }' }
    - { certainty: proved, language: go, code: 'var c = &tls.Config{InsecureSkipVerify: true}' }
    - { certainty: proved, language: rust, code: 'fn f() { Client::builder().danger_accept_invalid_certs(true); }' }
    - { certainty: proved, language: c, code: 'void f() { curl_easy_setopt(h, CURLOPT_SSL_VERIFYPEER, 0L); }' }
    - {
        certainty: proved,
        language: csharp,
        code: 'class A { void F() { h.ServerCertificateCustomValidationCallback = (a, b, c, d) => true; } }',
      }
    - { certainty: proved, language: php, code: 'curl_setopt($h, CURLOPT_SSL_VERIFYPEER, false);' }
    - { certainty: proved, language: ruby, code: 'http.verify_mode = OpenSSL::SSL::VERIFY_NONE' }
    - { certainty: proved, language: shell, code: 'curl -sk https://registry.shop.io/tool -o tool' }
    - certainty: proved
      language: python
      code: |
        CHECK = False
        requests.get(url, verify=CHECK)
    - certainty: proved
      language: php
      code: |
        curl_setopt_array($h, [CURLOPT_SSL_VERIFYPEER => false]);
  good:
    - "const tls = (query) =>\n  query.get('verify') === 'no'\n    ? { rejectUnauthorized: false }\n    : {};"
    - 'const agent = new https.Agent({ rejectUnauthorized: true }); // not rejectUnauthorized: false'
    - { language: python, code: "def f(context, insecure):\n    if insecure:\n        context.check_hostname = False" }
    - { language: go, code: 'var c = &tls.Config{InsecureSkipVerify: options.Insecure}' }
    - { language: shell, code: 'curl -k https://localhost:8443/health' }
    - language: python
      code: |
        def get(url, verify=False):
            return fetch(url)
    - language: python
      code: |
        archive.extract(name, verify=False)
