id: correctness/misspelt-key
description: A key or a string is a misspelling of a name in the same file
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, csharp, php, ruby]
cwe: [CWE-1164]
triggers:
  - tool: misspelt-key
message: '`$name` occurs nowhere else in the code, so whatever looks for `$meant` does not find it'
suggestion: Did you mean `$meant`?
wrong_if: a library or a service spells it this way.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        function open(user) {
          return user.accountId && request({ acconutId: user.accountId });
        }
    - language: python
      certainty: likely
      code: |
        def total(order):
            order["shipping_cost"] = rate(order)
            log(order["shipping_cost"])
            return order["shiping_cost"]
  good:
    - language: javascript
      code: |
        function show(search) {
          return search.parseQuery && render({ parsedQuery: search.parseQuery() });
        }
    - language: javascript
      code: |
        function report(error) {
          if (error.name === 'CanceledError' || error.name === 'CancelledError') return;
          throw new Error('CanceledError');
        }
