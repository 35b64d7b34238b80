id: convention/missing-partner
description: A result is not closed or committed, as it is everywhere else
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
triggers:
  - tool: missing-partner
message: '$count calls of `$call` here are followed by `$partner` ($place), but this one is not'
suggestion: Call `$partner` on its result.
wrong_if: the caller does that, or it is not needed here.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def add(store):
            batch = store.begin()
            batch.add(1)
            batch.commit()
        def move(store):
            batch = store.begin()
            batch.move(1)
            batch.commit()
        def rename(store):
            batch = store.begin()
            batch.rename(1)
            batch.commit()
        def hide(store):
            batch = store.begin()
            batch.hide(1)
            batch.commit()
        def remove(store):
            batch = store.begin()
            batch.remove(1)
  good:
    - language: python
      code: |
        def add(store):
            batch = store.begin()
            batch.add(1)
            batch.commit()
        def move(store):
            batch = store.begin()
            batch.move(1)
            batch.commit()
        def rename(store):
            batch = store.begin()
            batch.rename(1)
            batch.commit()
        def hide(store):
            batch = store.begin()
            batch.hide(1)
            batch.commit()
        def remove(store):
            batch = store.begin()
            batch.remove(1)
            return batch
        def page(store):
            batch = store.begin()
            return batch.cursor()
