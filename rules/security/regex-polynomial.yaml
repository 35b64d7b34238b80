id: security/regex-polynomial
description: A regular expression takes cubic time or worse on long input
# PHP and Ruby cut this kind of backtracking short.
languages: [javascript, typescript, python, java, kotlin, csharp]
# What builds a project reads only the project's own text.
paths:
  ['!/scripts/', '!/script/', '!/build/', '!/tools/', '!/.github/', '!*.config.*', '!{grunt,gulp}file.*', '!setup.py']
severity: medium
cwe: [CWE-1333, CWE-730, CWE-400]
triggers:
  - { tool: regex-blow-up, args: { growth: polynomial } }
message: $regex takes cubic time or worse on $input
suggestion: Keep neighbouring repeats from matching the same characters, anchor or bound the first repeat, or limit the length of the text first.
wrong_if: the text is short, or nobody else can choose it
examples:
  bad: [{ certainty: likely, code: 'const comment = /^<!--\s*(.*?)\s*-->/.exec(text);' }]
  good: ['const comment = /^<!--(.*?)-->/.exec(text);']
