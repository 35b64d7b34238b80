id: trap/jump-misses-loop
description: A `break`, `continue` or `return` does not leave the loop that it is meant for
severity: high
languages: [go, php, javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    languages: [go]
    args:
      kind: break
      not: { name: .+ }
      parent:
        kind: case
        condition: { text: (?i)done|quit|stop|timeout|After\( }
        parent: { op: select, loop: { not: { condition: $_ } } }
  - tool: shape
    languages: [php]
    args:
      kind: continue
      not: { name: .+ }
      parent: { kind: case, parent: { loop: $_, next: $_ } }
    message: In PHP a `continue` inside `switch` acts as `break`, so the rest of the loop's body still runs. Write `continue 2`
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.forEach($EACH)
      fact: discarded
      $EACH:
        body:
          kind: block
          has:
            as: AT
            kind: return
            value: [{ kind: boolean }, { kind: name, fact: parameter }]
            inside: { kind: if }
      next: { kind: return, value: { kind: boolean|null } }
    message: '`$0` leaves only the callback of `forEach`, so the function always gives the value after the loop'
message: This `break` leaves only the `select`, so the loop goes on
suggestion: Name the loop with a label, or use a loop that the jump can leave.
wrong_if: the loop is meant to go on
examples:
  bad:
    - certainty: likely
      code: |-
        func run() {
          for {
            select {
            case <-ctx.Done():
              break
            case job := <-jobs:
              run(job)
            }
          }
        }
    - language: javascript
      certainty: likely
      code: |-
        function has(rows) {
          rows.forEach((row) => { if (row.open) return true; });
          return false;
        }
    - language: php
      certainty: likely
      code: 'foreach ($rows as $row) { switch ($row) { case 0: continue; } show($row); }'
  good:
    - |-
      func run() {
        for {
          select {
          case <-ctx.Done():
            return
          }
        }
      }
    - { language: javascript, code: 'rows.forEach((row) => { if (!row.open) return; show(row); });' }
