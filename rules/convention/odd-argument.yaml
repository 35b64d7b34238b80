id: convention/odd-argument
description: A function is given the id of another thing than at its other calls
severity: high
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
cwe: [CWE-688]
triggers:
  - tool: odd-argument
message: '$count calls of `$call` here pass the id of the $thing ($place), but this one passes `$argument`'
suggestion: Pass `$meant`.
wrong_if: '`$call` takes either id.'
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def start(job): owners.find(job.user_id)
        def stop(job): owners.find(job.user_id)
        def pause(job): owners.find(job.user_id)
        def retry(job):
            owners.find(job.queue_id)
            notify(job.user_id)
  good:
    - language: python
      code: |
        def start(job): owners.find(job.user_id)
        def stop(job): owners.find(job.user_id)
        def pause(job): owners.find(job.user_id)
        def retry(job):
            owners.find(job.owner_id)
