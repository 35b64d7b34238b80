id: security/loose-redirect-check
description: A test for a local address also refuses // and /\
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-601]
triggers:
  - tool: loose-redirect-check
message: '`$address` counts as local when it starts with /, but browsers read /\host as another site'
suggestion: Also refuse an address whose second character is / or \.
wrong_if: backslashes are refused or replaced before this test
examples:
  bad:
    - certainty: likely
      code: "const target = (returnTo) => (returnTo.startsWith('/') && !returnTo.startsWith('//') ? returnTo : '/');"
    - certainty: likely
      code: "function leave(res, to) { if (to.startsWith('/') && !to.startsWith('//')) res.redirect(to); }"
  good:
    - |
      const target = (returnTo) => (returnTo.startsWith('/') && !'/\\'.includes(returnTo[1]) ? returnTo : '/');
