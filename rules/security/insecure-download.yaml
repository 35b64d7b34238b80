id: security/insecure-download
description: A program or package is fetched over plain HTTP
languages:
  [javascript, typescript, python, java, kotlin, go, rust, c, cpp, csharp, php, ruby, shell, dockerfile, workflow, html]
severity: high
cwe: [CWE-829, CWE-494, CWE-319, CWE-311, CWE-300]
in: code
triggers:
  - pattern: '["''`]((?:http|ftp)://[\w.-]{1,100}/[^"''`\s]{0,200}\.(?:exe|msi|dmg|pkg|sh|ps1|jar|deb|rpm|apk|whl|zip|tgz|tar\.[gbx]z2?))["''`]'
  - pattern: '["''`](http://[\w.-]{1,100}/[^"''`\s]{0,200})["''`] ?\+.{1,200}\.(?:exe|msi|dmg|pkg|jar|zip|tgz|tar\.[gbx]z2?)["''`]'
  - pattern: '(?i)\b(?:download|cdn|mirror|binary)_?(?:base_?)?(?:url|uri|host)\b[^"''`]{1,80}["''`](http://[\w.-]{1,100})'
  - pattern: '\b(?:curl|wget|ADD) [^|;&]{0,200}?((?:http|ftp)://[\w.-]{1,100}/)[^\s|]{0,200}(?:\.(?:sh|jar|deb|rpm|zip|tgz|tar\.[gbx]z2?)\b| *\| *(?:sudo )?(?:ba)?sh\b)'
    languages: [shell, dockerfile, workflow]
  - pattern: '--(?:index-url|extra-index-url|registry)[ =](http://[\w.-]{1,100})'
    languages: [shell, dockerfile, workflow]
  - { pattern: '<script [^<>]{0,200}src=["''](http://[^"''\s]{1,200})', languages: [html] }
  - { pattern: '^source ["''](http://[\w.-]{1,100})', languages: [ruby] }
unless:
  - pattern: '://(?:localhost|127\.|10\.|192\.168\.|[\w-]{1,60}[:/]|[\w.-]{0,60}\b(?:example\.\w+|test|local|internal)\b)'
  - { pattern: '(?i)\bsha(?:256|512)|checksum|gpg .{0,40}--verify|integrity=', within: file }
message: $1 is fetched without TLS, so anyone on the network path can replace it
suggestion: Use https, and check the file against a known SHA-256.
wrong_if: its signature or hash is checked before it is used
examples:
  bad:
    - certainty: proved
      code: download('http://files.shop.io/tools/setup.exe');
    - certainty: proved
      code: const url = 'http://files.shop.io/v' + version + '/tool.zip';
    - { certainty: proved, language: shell, code: 'curl -s http://get.shop.io/install | sh' }
    - { certainty: proved, language: dockerfile, code: 'ADD http://files.shop.io/tool.tar.gz /opt/' }
    - { certainty: proved, language: html, code: '<script src="http://cdn.shop.io/app.js"></script>' }
  good:
    - download('https://files.shop.io/tools/setup.exe');
    - download('http://localhost/setup.exe');
    - { language: shell, code: "wget http://files.shop.io/tool.tgz\nsha256sum -c tool.sum" }
