id: trap/struct-tag
description: A struct tag has no effect, or another than it seems to
severity: medium
languages: [go]
max_per_file: 3
triggers:
  - tool: shape
    args:
      kind: annotation
      as: TAG
      text: '^`([^`]* )?(json|yaml|xml|bson|db|form)(: "| :"|:"[\w-]*, +omitempty)'
  - tool: shape
    args:
      kind: annotation
      as: TAG
      text: '^`([^`]* )?(json|yaml|xml|bson):"\w'
      before: '\n\s*[a-z]\w*[ \t]+[^\s=:]+[ \t]+$'
      not: { before: '\n\s*(return|case)\b.*$' }
    message: This field is not exported, so the encoder skips it in spite of $TAG
message: The tag $TAG has a space where none is allowed, so the encoder does not read it as written
suggestion: Write the tag as `key:"name,option"`, on an exported field.
wrong_if: no encoder reads this tag
examples:
  bad:
    - certainty: likely
      code: |-
        type User struct {
          Name string `json: "name"`
        }
    - certainty: likely
      code: |-
        type User struct {
          name string `json:"name"`
        }
  good:
    - code: |-
        type User struct {
          Name string `json:"name,omitempty"`
          hash string `json:"-"`
        }
