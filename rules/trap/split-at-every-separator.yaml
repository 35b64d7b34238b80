id: trap/split-at-every-separator
description: Text is split at every separator, though its second part may hold one too
severity: medium
languages: [javascript, typescript, python, kotlin, ruby, php, java, csharp, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript, python, kotlin, ruby]
    args:
      is: $TARGET = $AT
      $AT: $_.split($SEPARATOR)
      $SEPARATOR: { literal: '[=:]' }
      $TARGET: &pair
        kind: list
        child: { name: (?i)\$?(val(ue)?|v|pass(word|wd)?|pwd) }
        not: { is: ['[$_]', '[$_, $_, $_, ...]'] }
      any: [{ $SEPARATOR: "'='" }, { $TARGET: { text: (?i)pass|pwd } }]
  - tool: shape
    languages: [php]
    args:
      is: $TARGET = $AT
      $AT: explode($SEPARATOR, $_)
      $SEPARATOR: { literal: '[=:]' }
      $TARGET: *pair
      any: [{ $SEPARATOR: "'='" }, { $TARGET: { text: (?i)pass|pwd } }]
  - tool: shape
    languages: [javascript, typescript, python, java, kotlin, csharp, ruby]
    args:
      is: $NAME.{[sS]plit}($DOT)[$INDEX]
      $DOT: "'.'"
      $INDEX: '1'
      $NAME: { text: (?i)file_?name|file\.name|originalname|basename|path$ }
    message: '`$0` is not the extension of a name with two dots, such as `report.v2.pdf`'
  - tool: shape
    languages: [javascript, typescript, python, java, kotlin, csharp, ruby]
    args:
      is: $NAME.{[sS]plit}($DOT)[0]
      $DOT: "'.'"
      $NAME: { text: (?i)file_?name|file\.name|originalname|basename }
    message: '`$0` drops more than the extension of a name with two dots, such as `report.v2.pdf`'
  - tool: shape
    languages: [go]
    args: { is: 'strings.Split($ADDRESS, $COLON)[0]', $COLON: "':'", $ADDRESS: { name: RemoteAddr } }
    message: '`$0` cuts an IPv6 address such as `[::1]:80` at its first colon. Use `net.SplitHostPort`'
  - tool: shape
    languages: [javascript, typescript, python, java, csharp, ruby]
    args:
      is: $TARGET = $AT
      $TARGET: { name: '(?i)\w*pass(word|wd)?' }
      $AT: { is: '$PARTS[1]', $PARTS: { origin: '$_.{[sS]plit}($SEPARATOR)' } }
      $SEPARATOR: { literal: ':' }
message: '`$0` cuts at every $SEPARATOR, so a value that itself holds a $SEPARATOR is cut short or fails to unpack'
suggestion: Split once, at the first separator, or use the standard parser for this kind of text.
wrong_if: the text holds the separator exactly once
examples:
  bad:
    - { certainty: likely, code: "const [name, value] = cookie.split('=');" }
    - { certainty: likely, code: "const extension = file.name.split('.')[1];" }
    - { language: python, certainty: likely, code: "user, password = decoded.split(':')" }
    - { language: python, certainty: likely, code: "stem = filename.split('.')[0]" }
    - { language: php, certainty: likely, code: "list($key, $value) = explode('=', $line);" }
    - language: go
      certainty: likely
      code: |-
        func run() {
          ip := strings.Split(r.RemoteAddr, ":")[0]
          use(ip)
        }
    - certainty: likely
      code: const password = login.split(':')[1];
  good:
    - { language: python, code: "user, password = decoded.split(':', 1)" }
    - const [hours, minutes] = time.split(':');
