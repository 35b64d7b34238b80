id: trap/unchecked-position
description: The result of a search is used as a position, though it may say "not found"
severity: medium
languages: [javascript, typescript, python, java, kotlin, csharp, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $LIST.splice($INDEX, 1)
      $INDEX:
        kind: call
        name: findIndex
        is: &unchecked
          as: POSITION
          origin:
            kind: call
            name: indexOf|lastIndexOf|findIndex|r?find|(Last)?Index(Of|Byte)?
            as: SEARCH
          not:
            - { guard: { has: $POSITION } }
            - guard:
                text: '(?i)includes|contains|\.has\(|index|some\(|with\(|HasPrefix|match| in '
            - { kind: name, use: { parent: { kind: binary|unary, op: '[<>]=?|[!=]==?|~' } } }
            - { fact: caught }
  - tool: shape
    languages: [python]
    args:
      is: $TEXT[$RANGE]
      $RANGE:
        syntax: slice
        text: '^0?:'
        last: *unchecked
      $TEXT: { fact: parameter }
    message: When `$SEARCH` finds nothing it gives -1, so `$0` silently drops the last character
  - tool: shape
    languages: [java, kotlin, csharp]
    args:
      is: $TEXT.{[sS]ubstring}(0, $END)
      $END: *unchecked
      $SEARCH: { argument: "'.'" }
      $TEXT: { text: (?i)file|path }
    message: For a name with no dot `$SEARCH` is -1, so `$0` throws
  - tool: shape
    languages: [go]
    args:
      is: $TEXT[$END]
      op: ':'
      $END: *unchecked
      $TEXT: { fact: parameter }
    message: When `$SEARCH` finds nothing it gives -1, so `$0` panics
  - tool: shape
    languages: [java, csharp, kotlin]
    args:
      is: $TEXT.{[sS]ubstring}(0, $END)
      $END: { constant: '[2-9]\d|\d{3,}' }
      $TEXT: { text: (?i)message|msg|text|body|content|title|name|description|line }
      not: [{ guard: { text: (?i)length|size } }, { fact: caught }]
    message: '`$0` throws when `$TEXT` is shorter than $END'
  - tool: shape
    languages: [go]
    args:
      is: $TEXT[$END]
      text: \[0?:([2-9]|\d\d+)\]$
      $TEXT: { sort: string, fact: parameter }
      not: { function: { has: len($TEXT) } }
    message: '`$0` panics when `$TEXT` is shorter than $END'
message: When `$LIST` does not hold the item, the index is -1 and `$0` removes the last element
suggestion: Test the position before you use it.
wrong_if: the item is always there
examples:
  bad:
    - { certainty: likely, code: 'rows.splice(rows.findIndex((row) => row.id === id), 1);' }
    - language: python
      certainty: likely
      code: |-
        def host(address):
            return address[:address.find(':')]
    - language: java
      certainty: likely
      code: class A { String stem(String fileName) { return fileName.substring(0, fileName.lastIndexOf(".")); } }
    - language: go
      certainty: likely
      code: func key(line string) string { return line[:strings.Index(line, "=")] }
    - language: java
      certainty: likely
      code: class A { String preview(String body) { return body.substring(0, 200); } }
    - { language: go, certainty: likely, code: 'func short(id string) string { return id[:8] }' }
  good:
    - |-
      const at = rows.findIndex(isOpen);
      if (at >= 0) rows.splice(at, 1);
    - language: python
      code: |-
        def host(address):
            if ':' in address:
                return address[:address.find(':')]
