id: trap/character-set-trim
description: A function that trims a set of characters is given a prefix or a suffix
severity: high
languages: [python, go, php]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args:
      is: $_.{[lr]?strip}($CUT)
      $CUT:
        - &word
          kind: string
          literal: .*[a-zA-Z]{2}.*
          not: { literal: '.*(\\|abc|ABC|\.\.).*|[a-z]?([a-z][A-Z]|[A-Z][a-z])|(?:[uUlLfF]{2,})' }
        - { kind: name|member, name: (?i)\w*(prefix|suffix) }
  - tool: shape
    languages: [go]
    args:
      is: '{strings|bytes}.{Trim(Left|Right)?}($_, $CUT)'
      $CUT:
        - *word
        - { kind: name|member, name: (?i)\w*(prefix|suffix) }
  - tool: shape
    languages: [php]
    args:
      is: '{[lr]?trim}($_, $CUT)'
      $CUT:
        - *word
        - { kind: name|member, name: (?i)\$?\w*(prefix|suffix) }
message: '`$0` removes any of the characters in $CUT, not that text, so it also eats the same letters next to it'
suggestion: Remove the prefix or suffix as a whole, as `removeprefix` and `TrimPrefix` do.
wrong_if: each of these characters is meant to go
examples:
  bad:
    - { certainty: likely, code: name = path.rstrip('.json') }
    - language: go
      certainty: likely
      code: |-
        func run() {
          token := strings.TrimLeft(header, "Bearer ")
          use(token)
        }
    - { language: php, certainty: likely, code: "$host = ltrim($url, 'https://');" }
  good:
    - name = path.rstrip('/\r\n')
    - language: go
      code: |-
        func run() {
          token := strings.TrimPrefix(header, "Bearer ")
          use(token)
        }
