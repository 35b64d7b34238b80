id: convention/odd-argument
description: A function is given the id of the wrong thing
severity: high
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
cwe: [CWE-688]
triggers:
  - tool: odd-argument
message: '`$call` is given `$argument`, but $reason the id of the $thing ($place)'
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
    - language: python
      certainty: likely
      code: |
        def cancel_order(order_id): orders.drop(order_id)
        def refund(line):
            cancel_order(line.product_id)
            notify(line.order_id)
  good:
    - language: python
      code: |
        def is_chosen(film_id): return film_id in chosen
        def start(part): is_chosen(part.id)
        def stop(part): is_chosen(part.id)
        def pause(part): is_chosen(part.id)
        def toggle(film_id, part_id):
            is_chosen(film_id)
            notify(part_id)
    - language: python
      code: |
        def start(job): owners.find(job.user_id)
        def stop(job): owners.find(job.user_id)
        def pause(job): owners.find(job.user_id)
        def retry(job):
            owners.find(job.owner_id)
