id: regression/new-null-result
description: A function can now return null, and a caller does not test for it
severity: high
languages: [javascript, typescript, python, java, go, c, cpp, csharp, php, ruby]
cwe: [CWE-476]
triggers:
  - tool: new-null-result
message: '`$function` now returns $result, so `$use` fails at $place'
suggestion: Test the result in each caller, or throw an error here instead.
wrong_if: Those callers never reach the case in which `$function` returns null.
examples:
  bad:
    - path: users.py
      certainty: likely
      files:
        mail.py: |
          from users import get_user
          def address(id):
              return get_user(id).email
      before: |
        def get_user(id):
            return USERS[id]
      after: |
        def get_user(id):
            if id not in USERS:
                return None
            return USERS[id]
  good:
    - path: users.py
      files:
        mail.py: |
          from users import get_user
          def address(id):
              user = get_user(id)
              return user and user.email
      before: |
        def get_user(id):
            return USERS[id]
      after: |
        def get_user(id):
            if id not in USERS:
                return None
            return USERS[id]
