# Looks for faults that no rule covers. Raise the version with any change.
version: 1
templates:
  material: |
    Review this code change.
    ```diff
    {{diff}}
    ```
  verdict: '{{question}} Answer Yes or No.'
  describe: |-
    {{question}} It does. These lines changed:
    {{lines}}
    Reply in JSON. "line": the faulty line's number. "problem": what goes wrong, in one short sentence. "wrong_if": what would make the code correct after all.

  # One question for each thing that a change can do.
  cleanup: Does the new code leak a resource?
  null-check: Can the new code crash on a null value?
  concurrency: Does the new code have a race condition?
  error-handling: Does the new code leave an error unhandled?
  injection: Does the new code allow an injection attack?
  boundary: Does the new code have an off-by-one error?
  condition: Does the new code miss a necessary check?
  slow-loop: Does the new code repeat slow work in a loop?
  changed-logic: Does the new code give a wrong result?
  new-logic: Does the new code give a wrong result?
