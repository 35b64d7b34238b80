id: convention/missing-option
description: A call lacks the option that all the others pass
severity: medium
languages: [javascript, typescript, python, ruby, php, kotlin]
triggers:
  - tool: missing-option
message: '$count calls of `$call` here pass `$option` ($place), but this one does not'
suggestion: Pass `$option` too.
wrong_if: this call is meant to use the default.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def feed(url): return client.get(url, timeout=LIMIT)
        def icon(url): return client.get(url, timeout=LIMIT)
        def page(url): return client.get(url, timeout=LIMIT)
        def image(url): return client.get(url, timeout=LIMIT)
        def robots(url): return client.get(url, timeout=LIMIT)
        def sitemap(url): return client.get(url)
  good:
    - language: python
      code: |
        def a(form): form.field("url", required=True)
        def b(form): form.field("path", required=True)
        def c(form): form.field("root", required=True)
        def d(form): form.field("name", required=True)
        def e(form): form.field("host", required=True)
        def f(form): form.field("login")
    - language: python
      code: |
        def feed(url): return client.get(url, timeout=LIMIT)
        def icon(url): return client.get(url, timeout=LIMIT)
        def page(url): return client.get(url, timeout=LIMIT)
        def image(url): return client.get(url, timeout=LIMIT)
        def robots(url): return client.get(url, timeout=LIMIT)
        def sitemap(url, **options): return client.get(url, **options)
