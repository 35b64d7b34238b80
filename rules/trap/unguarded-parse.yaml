id: trap/unguarded-parse
description: Text from outside is parsed by a function that throws, and nothing catches that
severity: medium
languages: [javascript, typescript, kotlin, java]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: decodeURIComponent($TEXT)
      $TEXT: { origin: { text: ^(req|request|ctx)\.(url|path|originalUrl|headers)\b } }
      all:
        - &unguarded { not: [{ fact: caught }, { guard: { text: (?i)digit|numeric|match|valid } }] }
  - tool: shape
    languages: [kotlin, java]
    args:
      is: ['$TEXT.{toInt|toLong|toFloat|toDouble}()', '$_.{parseInt|parseLong|parseDouble}($TEXT)']
      $TEXT:
        origin:
          text: \.(text|getText\(\))\.toString\(\)$
      all:
        - *unguarded
message: '`$0` throws on malformed input, which any user can enter, and nothing here catches that'
suggestion: Catch the error, or validate the text first, and tell the user what is wrong with it.
wrong_if: the text was validated earlier, or a handler turns the error into a proper reply
examples:
  bad:
    - certainty: likely
      code: server.on('request', (req, res) => serve(decodeURIComponent(req.url), res));
    - language: java
      certainty: likely
      code: class A { int age(EditText field) { return Integer.parseInt(field.getText().toString()); } }
  good:
    - try { serve(decodeURIComponent(req.url)); } catch { refuse(); }
