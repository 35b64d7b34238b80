id: correctness/unused-parameter
description: A function ignores a parameter that its callers rely on
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-1164]
triggers:
  - tool: unused-parameter
message: '`$function` $how `$parameter`, so what its callers pass has no effect'
suggestion: Use `$parameter`, or remove it here and in the callers.
wrong_if: an interface or a framework dictates the parameters.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        class Mailer:
            def __init__(self, host, timeout):
                self.host = host
                self.timeout = 30
    - language: javascript
      certainty: likely
      before: |
        function list(owner) {
          return db.find({ owner });
        }
      after: |
        function list(owner, limit) {
          return db.find({ owner });
        }
    - language: go
      certainty: likely
      before: |
        func price(amount int, discount int) int {
          return amount - discount
        }
      after: |
        func price(amount int, discount int) int {
          return amount
        }
    - language: go
      certainty: suspected
      before: |
        func (s Shop) Price(amount int, discount int) int {
          return amount - discount
        }
      after: |
        func (s Shop) Price(amount int, discount int) int {
          return amount
        }
    - language: java
      certainty: suspected
      code: |
        class Poller extends Task {
          Poller(Protocol protocol) { super(INTERVAL); }
        }
  good:
    - language: typescript
      code: |
        class Mailer {
          constructor(private host: string, port: number) {
            this.port = port;
          }
        }
    - language: python
      code: |
        def on_saved(instance, created):
            index(instance)
    - language: csharp
      code: |
        class Factory : IFactory {
          public IJob NewJob(Bundle bundle) { return services.Find(); }
        }
