id: regression/slight-edit
description: A small edit to a condition, a value or a step keeps the code right. Reported only when the model agrees
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
triggers:
  - tool: slight-edit
message: '$change, which looks like a mistake'
suggestion: Go back to the old code, or add a test that shows the new behaviour.
wrong_if: the new behaviour is intended.
examples:
  bad:
    - language: javascript
      before: |
        function allowed(user) {
          if (user.active && user.verified) grant(user);
        }
      after: |
        function allowed(user) {
          if (user.active || user.verified) grant(user);
        }
    - language: python
      before: |
        def rename(user, name):
            user.name = name
            user.save()
      after: |
        def rename(user, name):
            user.name = name
  good:
    - language: python
      before: |
        def rename(user, name):
            print(name)
            user.name = name
      after: |
        def rename(user, name):
            user.name = name
