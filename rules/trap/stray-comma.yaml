id: trap/stray-comma
description: A missing or an extra comma changes a value without any error
severity: high
languages: [python]
max_per_file: 3
triggers:
  - tool: shape
    args:
      syntax: concatenated_string
      kind: string
      text: ^["'][\w.:-]*\w["']\s+["']-{0,2}\w[\w.:-]*["']$
      parent: { kind: list, child: { syntax: string } }
  - tool: shape
    args:
      is: $NAME = [$VALUE]
      value: { syntax: expression_list }
      $NAME: { kind: name|member|index }
    message: The comma at the end makes `$NAME` a tuple that holds `$VALUE`
message: There is no comma in $0, so two strings are joined into one element
suggestion: Add or remove the comma.
wrong_if: that is the value that is meant
examples:
  bad:
    - certainty: likely
      code: |-
        FIELDS = [
            'name',
            'email'
            'phone',
        ]
    - certainty: likely
      code: |-
        def start(self, name):
            self.name = name,
  good:
    - |-
      LINES = [
          'a long line that '
          'goes on',
          'another',
      ]
    - names = (name,)
