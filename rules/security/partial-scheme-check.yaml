id: security/partial-scheme-check
description: A check for script addresses covers every scheme that can run code
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-184, CWE-20, CWE-79]
triggers:
  - tool: partial-scheme-check
message: 'This test refuses javascript: addresses but not $missing'
suggestion: 'Allow only the schemes that you need, such as http:, https: and mailto:.'
wrong_if: the other schemes are refused elsewhere
examples:
  bad: [{ certainty: likely, code: "const unsafe = (href) => href.startsWith('javascript:');" }]
  good:
    [
      "const unsafe = (href) => href.startsWith('javascript:') || href.startsWith('data:') || href.startsWith('vbscript:');",
    ]
