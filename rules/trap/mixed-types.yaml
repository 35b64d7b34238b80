id: trap/mixed-types
description: Text is used with a number or with bytes, and the language does not convert it
severity: high
languages: [python, php, ruby]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python, ruby]
    args:
      is: [$TEXT + $NUMBER, $NUMBER + $TEXT]
      $TEXT: { kind: string }
      $NUMBER: { origin: ['{len|int|float}($_)', '$_.{to_i|to_f}()', { kind: number }, time.time()] }
  - tool: shape
    languages: [php]
    args:
      is: [$TEXT + $_, $_ + $TEXT]
      $TEXT: { kind: string, literal: '.*[A-Za-z]{2}.*' }
    message: '`+` adds numbers, so `$0` throws a TypeError. Join text with `.`'
  - tool: shape
    languages: [python]
    args:
      is: os.environ[$_] = $VALUE
      $VALUE: { kind: number|boolean|null }
    message: The environment holds only text, so `$0` raises a TypeError
  - tool: shape
    languages: [python]
    args:
      is: hashlib.{md5|sha\d+}($TEXT)
      $TEXT: { origin: ['{str}($_)', json.dumps(...), { kind: string, text: '^f?["'']' }] }
      not: { source: 'print [^(=]' }
    message: '`$TEXT` is text, so `$0` raises a TypeError. Encode it first'
  - tool: shape
    languages: [python]
    args:
      kind: string
      source: b64encode
      child: { as: BYTES, origin: 'base64.{(urlsafe_)?b64encode}($_)' }
    message: "`$BYTES` is bytes, so the text gets `b'…'` around it. Decode it first"
  - tool: shape
    languages: [python]
    args:
      is: $BYTES.{split|startswith|endswith|replace}($TEXT, ...)
      source: check_output
      $TEXT: { kind: string, text: '^["'']' }
      $BYTES: { origin: { is: 'subprocess.check_output($_)' } }
      not: { source: 'print [^(=]' }
    message: '`$BYTES` is bytes, so `$0` raises a TypeError. Pass `text=True`'
message: '`$NUMBER` is a number, so `$0` throws. Convert it to text'
suggestion: Convert one of them first.
wrong_if: the value has another type
examples:
  bad:
    - certainty: likely
      code: "label = 'Rows: ' + len(rows)"
    - language: php
      certainty: likely
      code: "$label = 'Rows: ' + $count;"
    - certainty: likely
      code: os.environ['WORKERS'] = 4
    - certainty: likely
      code: digest = hashlib.sha256(json.dumps(order)).hexdigest()
    - certainty: likely
      code: header = f'Basic {base64.b64encode(login)}'
    - certainty: likely
      code: lines = subprocess.check_output(command).split('\n')
  good:
    - code: "label = 'Rows: ' + str(len(rows))"
    - code: header = f'Basic {base64.b64encode(login).decode()}'
    - language: php
      code: "$label = 'Rows: ' . ($count + 1);"
