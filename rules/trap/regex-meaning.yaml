id: trap/regex-meaning
description: A regular expression matches something other than it seems to
severity: high
languages: [javascript, typescript, python, ruby, go, php, csharp, java, kotlin]
cwe: CWE-185
max_per_file: 3
triggers:
  - tool: shape
    args:
      kind: regex|string
      literal: /?\^[\w-]{2,}(\|[\w-]{2,})+\$/?i?
      any: &pattern
        - { kind: regex }
        - kind: string
          role: argument
          parent:
            name: RegExp|Regex|compile|MustCompile|match|search|sub|IsMatch|MatchString|preg_\w+|matches|replaceAll
      not:
        - { op: .*g.* }
        - { statement: { text: (?i)matches|replace|sub\b|split|trim } }
  - tool: shape
    args:
      kind: regex|string
      literal: .*(?<!\\)\[[^\]]*A-z[^\]]*\].*
      any: *pattern
    message: In $0, the range A-z also holds [ \ ] ^ _ and the backtick
  - tool: shape
    args:
      kind: regex|string
      literal: .*(?<!\\)\[[^\]]*(?<!\\|-)[ +.,)*']-[_=@][^\]]*\].*
      any: *pattern
    message: In $0, a hyphen between two signs makes a range, which also holds the digits and more. Put the hyphen last
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $PATTERN.test($_)
      $PATTERN:
        kind: name|member
        origin: { kind: regex, op: .*g.*, as: REGEX }
        not: { use: { parent: { name: lastIndex } } }
      any:
        - { $REGEX: { fact: toplevel }, not: { fact: toplevel } }
        - { loop: { not: { contains: $REGEX } } }
      not:
        - { inside: { kind: loop, condition: { has: $PATTERN } } }
        - { function: { has: { is: '$_.{replace|replaceAll|match}($PATTERN, ...)' } } }
    message: '`$PATTERN` has the flag `g`, so `test` goes on from the end of its last match and misses every other one'
  - tool: shape
    languages: [java]
    args:
      is: $_.{split|replaceAll|replaceFirst}($AT, ...)
      $AT: { kind: string, literal: '[.|*+?(\[]|\|\|', text: ^" }
      not: { callee: { object: { name: '[A-Z]\w+' } } }
    message: $0 is read as a regular expression here, where it does not stand for itself
  - tool: shape
    languages: [javascript, typescript]
    args: { is: 'RegExp($AT, ...)', $AT: { kind: string, literal: '(.*[^\\])?\\[dswDSW.].*' } }
    message: In the string $0 a single backslash is dropped, so the expression gets a plain letter, or a dot that matches anything
  - tool: shape
    languages: [python]
    args: { is: 're.{\w+}($AT, ...)', $AT: { kind: string, text: '^f?["''](.*[^\\])?\\b' } }
    message: $0 is not a raw string, so \b is a backspace and not a word boundary
  - tool: shape
    languages: [ruby]
    args:
      is: [validates(...), validates_format_of(...)]
      has: { as: AT, kind: regex, literal: \^.*\$ }
    message: In Ruby `^` and `$` match at every line, so $0 accepts any text that has one good line. Use \A and \z
message: In $0, the `^` belongs to the first alternative alone and the `$` to the last, so longer text matches too
suggestion: Group the alternatives, escape what is meant literally, and use the anchors and flags that fit.
wrong_if: the expression is meant to match that
examples:
  bad:
    - { certainty: likely, code: const isImage = /^png|jpg|gif$/.test(kind); }
    - { certainty: likely, code: 'const valid = /^[A-z]+$/.test(name);' }
    - certainty: likely
      code: |-
        const WORD = /\w+/g;
        function hasWord(text) { return WORD.test(text); }
    - { certainty: likely, code: const digits = new RegExp('^\d+$'); }
    - { language: python, certainty: likely, code: "mail = re.compile(r'^[a-z.-_]+$')" }
    - { language: python, certainty: likely, code: "found = re.search('\\bcat\\b', text)" }
    - language: java
      certainty: likely
      code: class A { String[] parts(String version) { return version.split("."); } }
    - { language: ruby, certainty: likely, code: 'validates :name, format: { with: /^\w+$/ }' }
  good:
    - const isImage = /^(png|jpg|gif)$/.test(kind), bare = text.replace(/^\s+|\s+$/g, '');
    - const digits = new RegExp('^\\d+$');
    - language: java
      code: class A { String[] parts(String version) { return version.split("\\."); } }
    - language: javascript
      code: |
        const isWrapped = /^<|>$/.test(tag);
    - language: java
      code: |
        class A { String quoted(String line) { return line.replaceFirst("^", "> "); } }
    - language: javascript
      code: |
        const edge = /^\w+:|;$/;
