id: correctness/uncalled-function
description: A function is named as a statement or a condition, and not called
severity: high
languages: [javascript, typescript, python]
cwe: [CWE-480]
triggers:
  - tool: uncalled-function
message: '`$function` is not called, so $effect'
suggestion: Call it.
wrong_if: it is a property, and reading it has an effect.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        class Door:
            def is_open(self):
                return self.angle > 0
            def enter(self):
                if self.is_open:
                    walk()
    - language: javascript
      certainty: likely
      code: |
        function submit(event) {
          event.preventDefault;
        }
    - language: javascript
      certainty: likely
      code: |
        import { useSession } from 'auth';
        function Menu() {
          const session = useSession;
          return session.name;
        }
  good:
    - language: python
      code: |
        class Door:
            @property
            def is_open(self):
                return self.angle > 0
            def enter(self):
                if self.is_open:
                    walk()
