id: trap/pattern-as-text
description: A regular expression is given to a function that searches for plain text
severity: high
languages: [javascript, typescript, python, java, kotlin, csharp, php, ruby]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript, python, java, kotlin, csharp, ruby]
    args:
      is: $_.{replace|Replace|g?sub!?}($PATTERN, $WITH)
      $PATTERN: &pattern
        kind: string
        text: '^[r@]?["''](\^?\\\\?[sdwSW][+*]\$?|\[\^\w-\w[^\]]*\][+*]?|/.*(\\s|\[\^).*/g[im]?)["'']$'
      $WITH: { kind: string, literal: '[ _-]?' }
      not: [{ callee: { object: { name: (?i).*(regexp?|pattern|^re).* } } }, { source: pandas|polars|pyspark }]
  - tool: shape
    languages: [javascript, typescript, python]
    args:
      is: $TEXT.split($PATTERN)
      $PATTERN: *pattern
      $TEXT: { not: { name: re|str|regex } }
  - tool: shape
    languages: [php]
    args:
      is: '{str_replace|explode}($PATTERN, ...)'
      $PATTERN: { kind: string, literal: '/.*(\\[sdw][+*]|\[\^).*/[imsu]*' }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $TEXT.{startsWith|endsWith|includes|indexOf}($PATTERN)
      $PATTERN: { kind: regex }
      not: [{ $TEXT: { kind: call, name: string } }, { root: { name: expect|assert|t|cy } }]
    message: '`$0` takes no regular expression, so it throws or never matches'
message: '`$0` searches for the very characters $PATTERN, and not for that pattern'
suggestion: Use the function, or the kind of literal, that takes a regular expression.
wrong_if: the text really holds these characters
examples:
  bad:
    - certainty: likely
      code: const slug = title.replace('/\s+/g', '-');
    - certainty: likely
      code: const words = title.split('\\s+');
    - language: php
      certainty: likely
      code: $slug = str_replace('/\s+/', '-', $title);
    - certainty: likely
      code: if (name.startsWith(/tmp|temp/)) skip();
  good:
    - code: const slug = title.replace(/\s+/g, '-').replace('\\d', '[0-9]');
    - language: python
      code: words = re.split(r'\s+', title)
