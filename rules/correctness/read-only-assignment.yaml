id: correctness/read-only-assignment
description: A constant, or a property with no setter, is assigned to
severity: high
languages: [javascript, typescript, python]
cwe: [CWE-471]
triggers:
  - tool: read-only-assignment
message: '`$target` is $what (line $line), so this assignment throws'
suggestion: Assign to another name, or make `$target` writable.
wrong_if: a subclass or a decorator adds a setter.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        function sum(items) {
          const total = 0;
          for (const item of items) total += item;
          return total;
        }
    - language: python
      certainty: likely
      code: |
        class Order:
            @property
            def total(self):
                return self._total
            def clear(self):
                self.total = 0
  good:
    - language: python
      code: |
        class Order:
            @property
            def total(self):
                return self._total
            @total.setter
            def total(self, value):
                self._total = value
            def clear(self):
                self.total = 0
