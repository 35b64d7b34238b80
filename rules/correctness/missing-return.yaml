id: correctness/missing-return
description: A function whose result is needed ends without returning one
severity: high
languages: [javascript, typescript, python, php]
cwe: [CWE-394]
triggers:
  - tool: missing-return
message: '$need, but $lack'
suggestion: Return the value.
wrong_if: nothing relies on the result.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        const active = users.filter((user) => {
          user.active;
        });
    - language: javascript
      certainty: likely
      code: |
        const byId = users.reduce((all, user) => {
          all[user.id] = user;
        }, {});
    - language: python
      certainty: likely
      code: |
        def area(box) -> int:
            box.width * box.height
    - language: python
      certainty: likely
      code: |
        def root(node):
            if node.parent is None:
                return node
            root(node.parent)
    - language: python
      certainty: likely
      code: |
        class User:
            def get_quota(self):
                self.store.get_quota(self.id)
  good:
    - language: python
      code: |
        if TYPE_CHECKING:
            def fetch(url: str) -> Reply: ...
    - language: javascript
      code: |
        users.map((user) => {
          greet(user);
        });
    - language: python
      code: |
        class Shape:
            def area(self) -> int:
                raise NotImplementedError
    - language: python
      code: |
        class Shape:
            def area(self) -> int:
                """The area in pixels."""
    - language: javascript
      code: |
        function getName(id, next) {
          users.getName(id, next);
        }
    - language: python
      code: |
        def dump(spec, out) -> Path:
            out.write(spec)
