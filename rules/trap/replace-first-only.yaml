id: trap/replace-first-only
description: A replacement that is meant for every occurrence changes only the first
severity: medium
languages: [javascript, typescript, ruby, python]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $TEXT.replace($OLD, $NEW)
      $OLD: { kind: string, literal: '[ "]|\\\\|\\n|\\r\\n|\\t' }
      $NEW: { kind: string }
      not: [{ $NEW: "'T'" }, { $TEXT: { text: (?i)date|time } }]
    fix: $TEXT.replaceAll($OLD, $NEW)
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $TEXT.replace($OLD, $NEW)
      $OLD: { kind: string, literal: '[-_/+]' }
      $NEW: { kind: string, literal: '[-_ +/]' }
      not:
        - { statement: { text: (?i)lang|locale|lng|date|time } }
        - { function: { text: (?i)lang|locale } }
    fix: $TEXT.replaceAll($OLD, $NEW)
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.replace($OLD, $_)
      $OLD:
        kind: regex
        literal: '\\[sWD][+*]?|\[\^[^\]]+\][+*]?|\\\\| '
        not: { op: .*g.* }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.{replaceAll|matchAll}($OLD, ...)
      $OLD: { origin: { kind: regex, not: { op: .*g.* } } }
    message: '`$0` throws a TypeError, because $OLD lacks the flag `g`'
  - tool: shape
    languages: [ruby]
    args:
      is: $_.{sub!?}($OLD, $_)
      $OLD: { kind: regex, literal: '\\[WD][+*]?|\[\^[^\]]+\][+*]?' }
  - tool: shape
    languages: [python]
    args:
      is: ['re.{subn?}($_, $_, $_, $FLAG)', 're.split($_, $_, $FLAG)']
      $FLAG: { kind: member|binary, text: '^re\.[A-Z]' }
    message: '`$FLAG` is taken here as the most replacements to make, and not as a flag. Pass it as `flags=`'
message: '`$0` replaces only the first $OLD, and leaves any others'
suggestion: Replace all of them, with `replaceAll`, the flag `g` or `gsub`.
wrong_if: the text holds it at most once, or only the first is meant
examples:
  bad:
    - certainty: likely
      code: const slug = title.replace(' ', '-');
      fixed: const slug = title.replaceAll(' ', '-');
    - { certainty: likely, code: "const label = status.replace('_', ' ');" }
    - { certainty: likely, code: "const digits = phone.replace(/\\D/, '');" }
    - { certainty: likely, code: "const plain = text.replaceAll(/<b>/, '');" }
    - language: python
      certainty: likely
      code: clean = re.sub('a+', '', text, re.IGNORECASE)
    - { language: ruby, certainty: likely, code: "digits = phone.sub(/\\D/, '')" }
  good:
    - const tag = locale.replace('_', '-');
    - const digits = phone.replace(/\D/g, '');
    - { language: python, code: "clean = re.sub('a+', '', text, flags=re.IGNORECASE)" }
