id: convention/unknown-value
description: Code compares with a string that the rest of the repository spells otherwise
severity: high
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust]
cwe: [CWE-1025]
triggers:
  - tool: unknown-value
message: '`$value` occurs nowhere else in the code, so this comparison may never hold. $place has `$meant`'
suggestion: Compare with `$meant`.
wrong_if: '`$value` comes from outside the code, such as from stored data or another service.'
examples:
  bad:
    - language: javascript
      certainty: likely
      files:
        states.js: export const STATES = ['refunded', 'cancelled'];
      code: |
        export const isOver = (order) => order.state === 'refunded' || order.state === 'canceled';
  good:
    - language: javascript
      files:
        states.js: export const STATES = ['refunded', 'cancelled'];
      code: |
        export const isOver = (order) => order.state === 'refunded' || order.state === 'cancelled';
    - language: javascript
      files:
        states.js: export const STATES = ['cancelled'];
      code: |
        export const isOver = (reply) => reply.state === 'timed_out' || reply.state === 'canceled';
