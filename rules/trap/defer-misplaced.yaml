id: trap/defer-misplaced
description: A deferred call runs later than the code assumes
severity: medium
languages: [go]
max_per_file: 3
triggers:
  - tool: shape
    args:
      kind: defer
      value: { name: Close|R?Unlock }
      as: SELF
      loop: { kind: loop, not: { value: { origin: { kind: list|map } } } }
      reaches: $SELF
      not: { value: rows.Close() }
  - tool: shape
    args:
      kind: defer
      value: { is: $RESULT.Body.Close() }
      previous: { is: '[$RESULT, $ERROR] = $_', $ERROR: { name: err } }
      next: { kind: if, condition: $ERROR != null }
    message: '`$0` comes before the error check, so when the request fails `$RESULT` is nil and this panics'
message: '`$0` runs only when the function returns, so what each round holds piles up until the loop ends'
suggestion: Move the body of the loop into a function, or place the `defer` after the error check.
wrong_if: the loop has only a few rounds, or the value is never nil
examples:
  bad:
    - certainty: likely
      code: |-
        func run() {
          for _, path := range paths {
            file, err := os.Open(path)
            if err != nil {
              return
            }
            defer file.Close()
            read(file)
          }
        }
    - certainty: likely
      code: |-
        func run() {
          reply, err := http.Get(url)
          defer reply.Body.Close()
          if err != nil {
            return
          }
        }
  good:
    - |-
      func run() {
        for _, path := range paths {
          func() {
            file := open(path)
            defer file.Close()
          }()
        }
      }
