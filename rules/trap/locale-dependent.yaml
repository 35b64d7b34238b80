id: trap/locale-dependent
description: Text for a machine is read or written in the user's locale
severity: medium
languages: [csharp, java, javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    languages: [csharp]
    args:
      is: $_.Parse($TEXT)
      text: ^([dD]ouble|float|[dD]ecimal|Single)\.
      not: { $TEXT: { text: \.Text\b|ReadLine } }
  - tool: shape
    languages: [java]
    args: { is: '$TEXT.{to(Lower|Upper)Case}()', parent: { kind: call, name: valueOf } }
    message: '`$0` follows the default locale, and in Turkish i and I become ı and İ, so the name is not found'
  - tool: shape
    languages: [javascript, typescript]
    args: { is: 'Date($_.{toLocaleDateString|toLocaleString}())' }
    message: "`$0` parses a date in the user's format, which swaps day and month, or fails, outside the US"
message: '`$0` follows the current culture, so "1.5" is read as 15, or refused, where the decimal mark is a comma'
suggestion: Name the invariant culture or the root locale.
wrong_if: the text is typed by, or shown to, a user of that locale
examples:
  bad:
    - certainty: likely
      code: class A { double Read(string text) { return double.Parse(text); } }
    - language: java
      certainty: likely
      code: class A { Level read(String name) { return Level.valueOf(name.toUpperCase()); } }
    - language: javascript
      certainty: likely
      code: const day = new Date(now.toLocaleDateString());
  good:
    - class A { double Read(string text) { return double.Parse(text, CultureInfo.InvariantCulture); } }
    - language: java
      code: class A { Level read(String name) { return Level.valueOf(name.toUpperCase(Locale.ROOT)); } }
