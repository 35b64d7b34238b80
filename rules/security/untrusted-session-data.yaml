id: security/untrusted-session-data
description: Request data is stored in the session, where later code trusts it
severity: low
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-501]
max_per_file: 3
triggers:
  - flow: { sinks: [session] }
message: '`$source` ($origin) is stored in the session by `$sink` without a check, and code that reads the session will trust it'
suggestion: Check the value, or look up what it names, before you store it.
wrong_if: every reader of this session value treats it as input
examples:
  bad:
    - certainty: proved
      language: java
      code: 'class A { void f(HttpServletRequest r) { r.getSession().setAttribute("role", r.getParameter("role")); } }'
  good:
    - language: java
      code: 'class A { void f(HttpServletRequest r) { r.getSession().setAttribute("page", Integer.parseInt(r.getParameter("page"))); } }'
