id: convention/missing-exit
description: Code runs on after a call that should end the function
severity: high
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
cwe: [CWE-698]
triggers:
  - tool: missing-exit
message: The code after this branch still runs after `$call`, although $reason
suggestion: Return after `$call`.
wrong_if: the rest of the function is meant to run in this case too.
examples:
  bad:
    - language: go
      certainty: likely
      code: |
        func save(w Writer, r *Request) {
          if err := parse(r); err != nil { fail(w, err); return }
          if err := check(r); err != nil { fail(w, err); return }
          if err := load(r); err != nil { fail(w, err); return }
          if err := merge(r); err != nil { fail(w, err); return }
          if err := store(r); err != nil { fail(w, err) }
          ok(w)
        }
    - language: javascript
      certainty: likely
      code: |
        app.get('/notes/:id', (req, res) => {
          if (!req.user) res.status(401).send('Sign in');
          res.json(notes[req.params.id]);
        });
  good:
    - language: go
      code: |
        func save(w Writer, r *Request) {
          if err := parse(r); err != nil { fail(w, err); return }
          if err := check(r); err != nil { fail(w, err); return }
          if err := load(r); err != nil { fail(w, err); return }
          if err := merge(r); err != nil { fail(w, err); return }
          if err := store(r); err != nil { fail(w, err) }
        }
    - language: javascript
      code: |
        app.get('/notes/:id', (req, res) => {
          if (!req.user) res.status(401).send('Sign in');
          else res.json(notes[req.params.id]);
          count();
        });
