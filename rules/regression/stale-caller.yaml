id: regression/stale-caller
description: A call still fits only the old parameters of its function
severity: high
languages: [javascript, python, ruby, php, typescript, java, kotlin, csharp, go, rust]
cwe: [CWE-628]
triggers:
  - tool: stale-caller
message: The parameters of `$function` changed, and `$call` at $place still $reason
suggestion: Update `$call`, or keep the old parameters working.
wrong_if: '`$call` reaches another function with the same name.'
examples:
  bad:
    - language: python
      certainty: likely
      path: mail.py
      files:
        signup.py: |
          from mail import send
          def welcome(user):
              send(user, "Hello")
      before: |
        def send(to, body):
            post(to, body)
      after: |
        def send(to, body, sender):
            post(to, body)
    - language: javascript
      certainty: likely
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
    - language: go
      certainty: likely
      files:
        signup.go: |
          package mail
          func welcome() { send("Welcome", "Hello") }
      before: |
        package mail
        func send(subject, body string) { post(subject, body) }
      after: |
        package mail
        func send(body, subject string) { post(subject, body) }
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
    - language: python
      path: mail.py
      files:
        signup.py: |
          from sms import send
          send("a", "Hello")
      before: |
        def send(to, body):
            post(to, body)
      after: |
        def send(to, body, sender):
            post(to, body)
