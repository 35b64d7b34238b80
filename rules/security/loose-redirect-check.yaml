id: security/loose-redirect-check
description: A test for a local address also refuses // and /\
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-601]
triggers:
  - tool: loose-redirect-check
  - tool: shape
    languages: [python, go]
    args:
      is: ['!$HOST', "$HOST {[=!]=} ''"]
      $HOST: { kind: member, name: netloc|Host, object: { as: address, origin: { name: urlparse|urlsplit|Parse } } }
      function:
        text: (?i)redirect\(|^[^\n]*(?:safe|valid|local)_?(?:url|redirect|next)
        not: { text: '\\\\|["'']//|[sS]cheme|urljoin' }
    message: '`$address` has no host for ///evil.example and /\evil.example, which browsers take to another site'
message: '`$address` counts as local when it starts with /, but browsers read /\host as another site'
suggestion: Also refuse an address whose second character is / or \.
wrong_if: backslashes are refused or replaced before this test
examples:
  bad:
    - certainty: likely
      code: "const target = (returnTo) => (returnTo.startsWith('/') && !returnTo.startsWith('//') ? returnTo : '/');"
    - certainty: likely
      code: "function leave(res, to) { if (to.startsWith('/') && !to.startsWith('//')) res.redirect(to); }"
    - certainty: likely
      language: python
      code: |
        def leave(target):
            return redirect(target if not urlparse(target).netloc else '/')
  good:
    - |
      const target = (returnTo) => (returnTo.startsWith('/') && !'/\\'.includes(returnTo[1]) ? returnTo : '/');
