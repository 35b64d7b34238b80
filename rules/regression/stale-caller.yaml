id: regression/stale-caller
description: Calls follow a change to the parameters of their function
severity: high
languages: [javascript, python, ruby, php]
cwe: [CWE-628]
triggers:
  - tool: stale-caller
message: The parameters of `$function` changed, and `$call` still $reason
suggestion: Update `$call`, or keep the old parameters working.
wrong_if: '`$call` reaches another function with the same name.'
examples:
  bad:
    - language: python
      before: |
        def send(to, body):
            post(to, body)
        def welcome(user):
            send(user, "Hello")
      after: |
        def send(to, body, sender):
            post(to, body)
        def welcome(user):
            send(user, "Hello")
    - language: javascript
      before: |
        function move(from, to) {
          rename(from, to);
        }
        function archive(from, to) {
          move(from, to);
        }
      after: |
        function move(to, from) {
          rename(from, to);
        }
        function archive(from, to) {
          move(from, to);
        }
  good:
    - language: python
      before: |
        def send(to, body):
            post(to, body)
        def welcome(user):
            send(user, "Hello")
      after: |
        def send(to, body, sender=None):
            post(to, body)
        def welcome(user):
            send(user, "Hello")
