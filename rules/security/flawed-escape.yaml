id: security/flawed-escape
description: Escaping covers every occurrence and cannot be undone by the input
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-116, CWE-20]
triggers:
  - tool: flawed-escape
message: Replacing `$pattern` in `$value` $flaw
suggestion: Use a library's escaping function, or replace every occurrence, starting with the escape character.
wrong_if: '`$value` never comes from outside the program'
examples:
  bad:
    - { certainty: likely, code: "const page = html.replace(/<!--.*?-->/g, '');" }
    - certainty: likely
      code: const safe = name.replace('<', '&lt;');
      fixed: const safe = name.replaceAll('<', '&lt;');
    - certainty: likely
      code: const quoted = name.replace(/"/g, '\\"');
    - certainty: likely
      code: const inside = name.replace(/\.\.\//g, '');
  good:
    - const page = html.replace(/<!-- begin banner -->.*?<!-- end banner -->/g, '');
    - const quoted = name.replace(/\\/g, '\\\\').replace(/"/g, '\\"');
    - const title = name.replace('-', ' ');
