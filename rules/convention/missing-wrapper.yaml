id: convention/missing-wrapper
description: A value skips the function that values like it go through
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
triggers:
  - tool: missing-wrapper
message: '$count $siblings go through `$wrapper` ($place), but `$value` does not'
suggestion: Pass it through `$wrapper`.
wrong_if: this value is already in the form that `$wrapper` gives.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        const text = (id) => http.get(baseUrl(`/notes/${id}/text`));
        const tags = (id) => http.get(baseUrl(`/notes/${id}/tags`));
        const links = (id) => http.get(baseUrl(`/notes/${id}/links`));
        const remove = (id) => http.delete(`/notes/${id}`);
    - language: python
      certainty: likely
      code: |
        def a(name): out.write(escape(name))
        def b(title): out.write(escape(title))
        def c(text): out.write(escape(text))
        def d(title): out.write(title)
  good:
    - language: python
      code: |
        def a(): return dirname(absolute(HERE))
        def b(): return dirname(absolute(HERE))
        def c(): return dirname(absolute(HERE))
        def d(): return dirname(HERE)
    - language: javascript
      code: |
        const text = (id) => http.get(baseUrl(`/notes/${id}/text`));
        const tags = (id) => http.get(baseUrl(`/notes/${id}/tags`));
        const links = (id) => http.get(baseUrl(`/notes/${id}/links`));
        const isNote = (path) => path.startsWith('/notes/');
