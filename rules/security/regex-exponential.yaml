id: security/regex-exponential
description: A regular expression takes exponential time on some input
languages: [javascript, typescript, python, java, kotlin, csharp, cpp, php, ruby]
severity: high
cwe: [CWE-1333, CWE-730, CWE-400]
max_per_file: 3
triggers:
  - { tool: regex-blow-up, args: { growth: exponential } }
message: $regex takes exponential time on $input
suggestion: Leave one way to match each piece of text. Make the repeated alternatives disjoint, and do not repeat a repeat without a separator.
wrong_if: nobody else can choose the text that it is applied to
examples:
  bad:
    - certainty: proved
      code: const ok = /^(\w+\s?)*$/.test(name);
    - certainty: proved
      code: const quoted = new RegExp('"(\\\\.|[^"])*"');
    - {
        certainty: proved,
        language: typescript,
        code: "const word = '[a-z]+';\nconst list = new RegExp('^(' + word + ',?)+$');",
        line: 2,
      }
    - { certainty: proved, language: python, code: 're.fullmatch(r"(?P<part>\d+\.?)+", version)' }
    - { certainty: proved, language: python, code: "re.compile(r'''^ (\\w+ \\s?)*  # words\n $''', re.VERBOSE)" }
    - { certainty: proved, language: java, code: 'class A { boolean f(String s) { return s.matches("(\\w+-?)+"); } }' }
    - { certainty: proved, language: kotlin, code: 'val r = "^(a|aa)+$".toRegex()' }
    - { certainty: proved, language: csharp, code: 'class A { bool F(string s) => Regex.IsMatch(s, @"^(\d+)*$"); }' }
    - { certainty: proved, language: cpp, code: 'auto r = std::regex(R"(^(\d+)*$)");' }
    - { certainty: proved, language: php, code: "preg_match('/^(\\w+\\s?)*$/i', $name);" }
    - { certainty: proved, language: ruby, code: 'name =~ /\A([[:alpha:]]+\s?)*\z/' }
    - certainty: proved
      code: "const word = '[a-z]+'; export const test = (text, end) => new RegExp(`^(${word}-?)+${end}`).test(text);"
    - {
        certainty: proved,
        language: python,
        code: "import re\nWORD = r'[a-z]+'\nNAME = re.compile(r'^(%s-?)+$' % WORD)",
      }
    - { certainty: proved, language: python, code: "TOKENS = [(r'(\\w+\\s?)+;', 'words')]" }
    - language: ruby
      certainty: proved
      files:
        config.ru: run App
        .ruby-version: '3.1.4'
      code: valid = name.match?(/\A(\w+-?)+\z/)
  good:
    - 'export const list = (item) => new RegExp(`^(${item},?)+$`);'
    - const ok = /^\w+(\s\w+)*$/.test(name);
    - const found = /(a+)+/.test(text);
    - { language: python, code: 're.match(r"(\d+\.?)+", version)' }
    - { language: java, code: 'class A { boolean f(String s) { return s.matches("(\\w++-?)+"); } }' }
    - { language: csharp, code: 'class A { Regex r = new Regex(@"^(\d+)*$", RegexOptions.NonBacktracking); }' }
    - language: ruby
      files:
        config.ru: run App
        .ruby-version: '3.3.0'
      code: valid = name.match?(/\A(\w+-?)+\z/)
