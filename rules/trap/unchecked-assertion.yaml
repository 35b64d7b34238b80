id: trap/unchecked-assertion
description: The type of data from outside is asserted, and not tested
severity: medium
languages: [go]
max_per_file: 3
triggers:
  - tool: shape
    args:
      kind: cast
      op: \.
      value:
        is: $DATA[$_]
        $DATA:
          - { name: (?i)claims }
          - kind: name
            use: { parent: { op: '&', parent: { name: Unmarshal|Decode|\w*BindJSON } } }
      not:
        - { parent: { kind: assign, target: { kind: list } } }
        - { text: \(type\)$ }
        - { guard: { text: ok } }
  - tool: shape
    args:
      kind: cast
      text: \.\(int(64)?\)$
      value:
        is: $DATA[$_]
        $DATA: { kind: name, use: { parent: { op: '&', parent: json.Unmarshal(...) } } }
    message: JSON numbers are decoded as float64, so `$0` never succeeds
message: '`$0` panics when the decoded data lacks this key or holds another type there'
suggestion: Use the form with two results, and handle the case that the second is false.
wrong_if: the data is known to have this shape
examples:
  bad:
    - certainty: likely
      code: |-
        func run() {
          var body map[string]any
          json.Unmarshal(raw, &body)
          greet(body["name"].(string))
        }
    - certainty: likely
      code: |-
        func run() {
          var body map[string]any
          json.Unmarshal(raw, &body)
          id, ok := body["id"].(int)
          use(id, ok)
        }
  good:
    - |-
      func run() {
        var body map[string]any
        json.Unmarshal(raw, &body)
        name, ok := body["name"].(string)
        greet(name, ok)
      }
