id: trap/task-before-commit
description: A background task is started inside a transaction
severity: high
languages: [python]
cwe: CWE-362
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: $_.{delay|apply_async}(...)
      inside:
        - { kind: with, text: ^with transaction\.atomic }
        - { kind: function, annotation: { text: transaction\.atomic } }
      not: { parent: { kind: function } }
message: The task can start before the transaction commits, and then does not see its rows
suggestion: Start it after the commit, with `transaction.on_commit`.
wrong_if: the task reads nothing that the transaction writes, or the queue waits for the commit
examples:
  bad:
    - certainty: likely
      code: |-
        with transaction.atomic():
            note.save()
            index.delay(note.id)
  good:
    - |-
      with transaction.atomic():
          transaction.on_commit(lambda: index.delay(note.id))
