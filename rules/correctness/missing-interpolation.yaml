id: correctness/missing-interpolation
description: A plain string holds a placeholder for one of the variables around it
severity: medium
languages: [javascript, typescript, python, csharp, ruby]
cwe: [CWE-1164]
triggers:
  - tool: missing-interpolation
message: This string is not interpolated, so it holds the text `$placeholder` and not its value
suggestion: Make it an interpolated string.
wrong_if: other code fills the placeholder later.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def load(name):
            raise ValueError("no such user: {name}")
    - language: javascript
      certainty: likely
      code: |
        function link(id) {
          return '/users/${id}';
        }
  good:
    - language: python
      code: |
        def greet(name):
            print("Hello {name}".format(name=name))
