id: convention/missing-wrapper
description: A path skips the function that paths like it go through
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
triggers:
  - tool: missing-wrapper
message: '$count strings that start with `$family` go through `$wrapper` ($place), but `$value` does not'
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
  good:
    - language: javascript
      code: |
        const text = (id) => http.get(baseUrl(`/notes/${id}/text`));
        const tags = (id) => http.get(baseUrl(`/notes/${id}/tags`));
        const links = (id) => http.get(baseUrl(`/notes/${id}/links`));
        const isNote = (path) => path.startsWith('/notes/');
