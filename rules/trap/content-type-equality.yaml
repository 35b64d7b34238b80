id: trap/content-type-equality
description: A request's Content-Type is compared whole with a media type
severity: medium
languages: [javascript, typescript, python, go, php, ruby, csharp]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: $HEADER {[!=]==?} $TYPE
      $TYPE:
        kind: string
        literal: application/(json|xml|x-www-form-urlencoded)|text/\w+|multipart/form-data
      $HEADER:
        origin:
          kind: call|index
          text: (?i)^\$?(\w+\.)?(r|req|request)\W+headers?\b.*["']content-type["'][^.]*$
          not: { text: (?i)split|explode|parse|strip }
message: '`$0` fails for a header with parameters, such as "; charset=utf-8"'
suggestion: Parse the header, or compare the part before the semicolon.
wrong_if: the sender never adds a parameter
examples:
  bad:
    - certainty: likely
      code: if (request.headers.get('content-type') === 'application/json') parse(request);
    - language: go
      certainty: likely
      code: |-
        func run() {
          if r.Header.Get("Content-Type") != "application/json" {
            refuse()
          }
        }
  good:
    - if (request.headers.get('content-type').split(';')[0] === 'application/json') parse(request);
