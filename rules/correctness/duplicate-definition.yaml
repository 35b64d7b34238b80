id: correctness/duplicate-definition
description: A second function or field of the same name replaces the first
severity: medium
languages: [javascript, typescript, python, ruby]
cwe: [CWE-1164]
triggers:
  - tool: duplicate-definition
message: '`$name` is already defined on line $line, and this definition replaces that one'
suggestion: Rename one of the two, or remove it.
wrong_if: the first definition is meant to be replaced.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        class Cart:
            def total(self):
                return sum(self.prices)
            def total(self):
                return len(self.prices)
  good:
    - language: javascript
      code: |
        class Cart {
          get total() {
            return this.sum;
          }
          set total(value) {
            this.sum = value;
          }
        }
