id: correctness/inverted-condition
description: A value is used only when it is empty
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, cpp, csharp, php, ruby]
cwe: [CWE-480]
triggers:
  - tool: inverted-condition
message: '`$condition` lets `$value` be used only when it is empty, and skips it whenever it has content'
suggestion: Invert the test.
wrong_if: the call is meant to fill or to report the empty value.
examples:
  bad:
    - language: java
      certainty: likely
      code: |
        class Card {
          void draw(User user) {
            if (isEmpty(user.getPhoto())) {
              images.show(user.getPhoto());
            }
          }
        }
    - language: go
      certainty: likely
      code: |
        func notify(users []User) {
          if len(users) == 0 {
            for _, user := range users {
              send(user)
            }
          }
        }
  good:
    - language: python
      code: |
        def notify(users):
            if not users:
                logger.warning("nobody in %s", users)
    - language: javascript
      code: |
        function show(rows) {
          if (rows.length !== 1) showTable(rows);
          if (rows.length === 0) fillDefaults(rows);
        }
    - language: python
      code: |
        def tidy(groups, old, new):
            if len(old) != len(new):
                explain(old)
            if not new:
                groups.remove(new)
