id: trap/unreadable-text
description: A value is turned into text that does not show its content
severity: high
languages: [javascript, typescript, java, python, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: JSON.stringify($VALUE)
      $VALUE:
        - { origin: { kind: call, op: new, name: Map|Set|Error|FormData|Headers } }
        - { type: (Map|Set)<.*> }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: JSON.stringify($VALUE)
      $VALUE:
        kind: name
        definition: { parent: { kind: catch } }
        not: { guard: { text: 'instanceof|typeof|[mM]essage' } }
      not: { statement: { text: \.message|\.stack } }
    message: '`$0` gives `{}` for an Error, whose message and stack JSON leaves out'
  - tool: shape
    languages: [javascript, typescript]
    args: { is: '{localStorage|sessionStorage}.setItem($_, $VALUE)', $VALUE: { origin: { kind: map } } }
    message: '`$0` stores the text "[object Object]"'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: fetch($_, $OPTIONS)
      $OPTIONS: { child: { as: AT, kind: pair, name: body, value: { origin: { kind: map } } } }
    message: '`fetch` does not serialise an object, so it sends the text "[object Object]"'
  - tool: shape
    languages: [java]
    args: { is: [$VALUE.toString()], $VALUE: { kind: name|member, type: Array<.*> } }
    message: '`$VALUE` is an array, whose text is a type and a hash code such as `[B@1b6d3586`'
  - tool: shape
    languages: [java]
    args: { is: $TEXT + $VALUE, $TEXT: { kind: string }, $VALUE: { kind: name, type: Array<.*> } }
    message: '`$VALUE` is an array, whose text is a type and a hash code such as `[B@1b6d3586`'
  - tool: shape
    languages: [python]
    args:
      is: str($VALUE)
      $VALUE:
        origin:
          kind: call
          name: b64encode|urlsafe_b64encode|hexlify|check_output
          not: { argument: { kind: pair } }
    message: "`$VALUE` is bytes, so this text has the form b'…', with the letter and the quotes. Use `decode`"
  - tool: shape
    languages: [go]
    args: { is: string($VALUE), $VALUE: { kind: name|member, type: u?int(64)? } }
    message: '`$0` gives the character with that code, not its digits. Use `strconv`'
  - tool: shape
    languages: [java]
    args:
      is: $_.append(Integer.toHexString($BYTE & $MASK))
      $MASK: { constant: '255' }
      loop: { not: { text: '["'']0["'']|0x10|16' } }
    message: A byte below 16 gives one digit and not two, so different inputs give the same text
message: '`$0` gives `{}`, because JSON leaves out the content of `$VALUE`'
suggestion: 'Convert the value first: take its message or its entries, or serialise it.'
wrong_if: the value has its own way to become text
examples:
  bad:
    - certainty: likely
      code: |-
        const seen = new Set(ids);
        save(JSON.stringify(seen));
    - { certainty: likely, code: 'try { run(); } catch (error) { log(JSON.stringify(error)); }' }
    - { certainty: likely, code: "fetch(url, { method: 'POST', body: { name } });" }
    - language: java
      certainty: likely
      code: class A { String text(byte[] body) { return body.toString(); } }
    - language: python
      certainty: likely
      code: header = 'Basic ' + str(base64.b64encode(pair))
    - { language: go, certainty: likely, code: 'func key(id int) string { return string(id) }' }
    - { certainty: likely, code: "localStorage.setItem('user', { name });" }
    - language: java
      certainty: likely
      code: 'class A { String show(String[] names) { return "Names: " + names; } }'
    - language: java
      certainty: likely
      code: 'class A { void hex(byte[] all) { for (byte b : all) text.append(Integer.toHexString(b & 0xff)); } }'
  good:
    - |-
      const seen = new Set(ids);
      save(JSON.stringify([...seen]));
    - { language: python, code: "header = 'Basic ' + str(base64.b64encode(pair), 'ascii')" }
