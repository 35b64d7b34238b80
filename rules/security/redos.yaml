version: 1
rules:
  - id: security/regex-exponential
    description: A regular expression takes exponential time on some input
    languages: [javascript, typescript, python, java, kotlin, csharp, cpp, php, ruby]
    severity: high
    cwe: [CWE-1333, CWE-730, CWE-400]
    triggers:
      - { tool: regex-blow-up, args: { growth: exponential } }
    message: $regex takes exponential time on $input
    suggestion: Leave one way to match each piece of text. Make the repeated alternatives disjoint, and do not repeat a repeat without a separator.
    wrong_if: nobody else can choose the text that it is applied to
    examples:
      bad:
        - const ok = /^(\w+\s?)*$/.test(name);
        - const quoted = new RegExp('"(\\\\.|[^"])*"');
        - {
            language: typescript,
            code: "const word = '[a-z]+';\nconst list = new RegExp('^(' + word + ',?)+$');",
            line: 2,
          }
        - { language: python, code: 're.fullmatch(r"(?P<part>\d+\.?)+", version)' }
        - { language: python, code: "re.compile(r'''^ (\\w+ \\s?)*  # words\n $''', re.VERBOSE)" }
        - { language: java, code: 'class A { boolean f(String s) { return s.matches("(\\w+-?)+"); } }' }
        - { language: kotlin, code: 'val r = "^(a|aa)+$".toRegex()' }
        - { language: csharp, code: 'class A { bool F(string s) => Regex.IsMatch(s, @"^(\d+)*$"); }' }
        - { language: cpp, code: 'auto r = std::regex(R"(^(\d+)*$)");' }
        - { language: php, code: "preg_match('/^(\\w+\\s?)*$/i', $name);" }
        - { language: ruby, code: 'name =~ /\A([[:alpha:]]+\s?)*\z/' }
      good:
        - const ok = /^\w+(\s\w+)*$/.test(name);
        - const found = /(a+)+/.test(text);
        - { language: python, code: 're.match(r"(\d+\.?)+", version)' }
        - { language: java, code: 'class A { boolean f(String s) { return s.matches("(\\w++-?)+"); } }' }
        - { language: csharp, code: 'class A { Regex r = new Regex(@"^(\d+)*$", RegexOptions.NonBacktracking); }' }

  - &polynomial
    id: security/regex-polynomial
    description: A regular expression takes cubic time or worse on long input
    # PHP and Ruby cut this kind of backtracking short.
    languages: [javascript, typescript, python, java, kotlin, csharp]
    # What builds a project reads only the project's own text.
    paths:
      [
        '!/scripts/',
        '!/script/',
        '!/build/',
        '!/tools/',
        '!/.github/',
        '!*.config.*',
        '!{grunt,gulp}file.*',
        '!setup.py',
      ]
    severity: medium
    cwe: [CWE-1333, CWE-730, CWE-400]
    triggers:
      - { tool: regex-blow-up, args: { growth: polynomial } }
    message: $regex takes cubic time or worse on $input
    suggestion: Keep neighbouring repeats from matching the same characters, anchor or bound the first repeat, or limit the length of the text first.
    wrong_if: the text is short, or nobody else can choose it
    examples:
      bad: ['const comment = /^<!--\s*(.*?)\s*-->/.exec(text);']
      good: ['const comment = /^<!--(.*?)-->/.exec(text);']

  - <<: *polynomial
    id: security/regex-quadratic
    description: A regular expression takes quadratic time on long input
    max_per_file: 3
    triggers:
      - { tool: regex-blow-up, args: { growth: quadratic } }
    message: $regex takes quadratic time on $input
    examples:
      bad:
        - export function parse(header) { return /^([^=]+)\s*=(.*)$/.exec(header); }
        - export function split(header) { return header.split(/\s*,\s*/); }
        - { language: python, code: "def trim(body):\n    return re.sub(r'\\s+$', '', body)" }
      good:
        - export function parse(header) { return /^([^=]+)=(.*)$/.exec(header); }
        - export function split(header) { return header.split(/\s{0,8},\s{0,8}/); }
        - export function trim(text) { if (text.length > 200) throw new Error('long'); return text.replace(/\s+$/, ''); }
        - export function squeeze(text) { return text.replace(/\s+/g, ' '); }
