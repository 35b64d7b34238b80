id: security/regex-quadratic
description: A regular expression takes quadratic time on long input
# PHP and Ruby cut this kind of backtracking short.
languages: [javascript, typescript, python, java, kotlin, csharp]
# What builds a project reads only the project's own text.
paths:
  ['!/scripts/', '!/script/', '!/build/', '!/tools/', '!/.github/', '!*.config.*', '!{grunt,gulp}file.*', '!setup.py']
severity: medium
cwe: [CWE-1333, CWE-730, CWE-400]
triggers:
  - { tool: regex-blow-up, args: { growth: quadratic } }
message: $regex takes quadratic time on $input
suggestion: Keep neighbouring repeats from matching the same characters, anchor or bound the first repeat, or limit the length of the text first.
wrong_if: the text is short, or nobody else can choose it
examples:
  bad:
    - certainty: likely
      code: export function parse(header) { return /^([^=]+)\s*=(.*)$/.exec(header); }
    - certainty: likely
      code: export function split(header) { return header.split(/\s*,\s*/); }
    - { certainty: likely, language: python, code: "def trim(body):\n    return re.sub(r'\\s+$', '', body)" }
  good:
    - export function parse(header) { return /^([^=]+)=(.*)$/.exec(header); }
    - export function split(header) { return header.split(/\s{0,8},\s{0,8}/); }
    - export function trim(text) { if (text.length > 200) throw new Error('long'); return text.replace(/\s+$/, ''); }
    - export function squeeze(text) { return text.replace(/\s+/g, ' '); }
