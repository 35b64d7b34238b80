id: regression/dropped-exit
description: The return, break or throw that ended a branch was removed
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-670]
triggers:
  - tool: dropped-exit
message: Without `$statement`, $effect
suggestion: Restore `$statement`.
wrong_if: going on is what the change intends.
examples:
  bad:
    - language: javascript
      certainty: likely
      before: |
        function handle(request, response) {
          if (!request.body) {
            return response.sendStatus(400);
          }
          save(request);
        }
      after: |
        function handle(request, response) {
          if (!request.body) {
            response.sendStatus(400);
          }
          save(request);
        }
    - language: go
      certainty: likely
      before: |
        func handle(w Writer, r *Request) {
          if r.Method != "POST" {
            refuse(w)
            return
          }
          save(r)
        }
      after: |
        func handle(w Writer, r *Request) {
          if r.Method != "POST" {
            refuse(w)
          }
          save(r)
        }
    - language: c
      certainty: likely
      before: |
        void step(int op) {
          switch (op) {
          case PUSH:
            push();
            break;
          case POP:
            pop();
          }
        }
      after: |
        void step(int op) {
          switch (op) {
          case PUSH:
            push();
          case POP:
            pop();
          }
        }
    - language: python
      certainty: likely
      before: |
        def total(cart):
            return sum(cart.prices)
      after: |
        def total(cart):
            sum(cart.prices)
  good:
    - language: javascript
      before: |
        function handle(request) {
          if (request.body) {
            save(request);
            return;
          }
        }
      after: |
        function handle(request) {
          if (request.body) {
            save(request);
          }
        }
    - language: go
      before: |
        func step(op int) {
          switch op {
          case 1:
            push()
            break
          case 2:
            pop()
          }
        }
      after: |
        func step(op int) {
          switch op {
          case 1:
            push()
          case 2:
            pop()
          }
        }
