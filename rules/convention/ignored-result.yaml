id: convention/ignored-result
description: A result that is checked, kept or awaited everywhere else is dropped
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
cwe: [CWE-252]
triggers:
  - tool: ignored-result
message: '$count calls of `$call` here $habit ($place), but this result is dropped'
suggestion: Treat the result as the other calls do.
wrong_if: a failure of this call does not matter.
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        int save(struct out *o) {
          if (put(o, head) < 0) return -1;
          if (put(o, size) < 0) return -1;
          if (put(o, body) < 0) return -1;
          if (put(o, tail) < 0) return -1;
          put(o, sum);
          return 0;
        }
    - language: javascript
      certainty: likely
      code: |
        async function move(a, b) {
          await db.query(begin);
          await db.query(take, a);
          db.query(give, b);
          await db.query(commit);
        }
    - language: python
      certainty: likely
      code: |
        def search(query, tag, year):
            query = query.narrow(visible)
            if tag: query = query.narrow(tag)
            if year: query.narrow(year)
            return query
  good:
    - language: javascript
      code: |
        function list() { if (!authenticate()) return; show(1); }
        function add() { if (!authenticate()) return; show(2); }
        function edit() { if (!authenticate()) return; show(3); }
        function remove() { if (!authenticate()) return; show(4); }
        function resetPassword() { authenticate(); show(5); }
    - language: go
      code: |
        package api
        func remove(c *Context) {
          if !passes(c, load()) { return }
          if !passes(c, check()) { return }
          if !passes(c, lock()) { return }
          if !passes(c, notify()) { return }
          passes(c, drop())
        }
    - language: c
      code: |
        int save(struct out *o) {
          if (put(o, head) < 0) return -1;
          if (put(o, size) < 0) return -1;
          if (put(o, body) < 0) return -1;
          if (put(o, tail) < 0) return -1;
          (void) put(o, sum);
          return 0;
        }
