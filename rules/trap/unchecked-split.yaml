id: trap/unchecked-split
description: A part of text from outside is read, though the separator may be missing
severity: high
languages: [python, java, kotlin, csharp, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python, java, kotlin, csharp]
    args:
      is: $TEXT.{[sS]plit}($SEPARATOR, ...)[1]
      $TEXT: &outside
        as: TEXT
        origin:
          text: (?i)headers?\b|getenv|environ|cookie|query\(|getParameter|FormValue|\.(GET|POST)\b
        not: [{ guard: { has: $TEXT } }, { fact: caught }]
  - tool: shape
    languages: [go]
    args:
      is: strings.{SplitN?}($TEXT, $SEPARATOR, ...)[1]
      $TEXT: *outside
  - tool: shape
    languages: [go]
    args:
      is: $PARTS[1]
      $PARTS: { origin: 'strings.{SplitN?}($TEXT, $SEPARATOR, ...)', not: { use: { parent: len($_) } } }
      $TEXT: *outside
message: '`$0` fails when `$TEXT` has no $SEPARATOR, and that text comes from outside'
suggestion: Check the number of parts first.
wrong_if: the text is known to hold the separator
examples:
  bad:
    - certainty: likely
      code: |-
        def user(request):
            return find(request.headers['Authorization'].split(' ')[1])
    - language: go
      certainty: likely
      code: |-
        func run() {
          parts := strings.Split(r.Header.Get("Authorization"), " ")
          use(parts[1])
        }
    - language: go
      certainty: likely
      code: |-
        func run() {
          use(strings.Split(r.Header.Get("Authorization"), " ")[1])
        }
  good:
    - language: go
      code: |-
        func run() {
          parts := strings.Split(r.Header.Get("Authorization"), " ")
          if len(parts) == 2 {
            use(parts[1])
          }
        }
    - |-
      def user(request):
          header = request.headers['Authorization']
          if header.startswith('Bearer '):
              return find(header.split(' ')[1])
