id: correctness/swallowed-error
description: An error is caught or tested, and then ignored
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-390]
triggers:
  - tool: swallowed-error
message: '$what'
suggestion: Handle or log the error, catch only the one that is expected, or say in a comment why it does not matter.
wrong_if: failure really is of no consequence here.
examples:
  bad:
    - language: python
      certainty: suspected
      code: |
        def sync(db):
            try:
                rows = fetch()
                db.write(rows)
                db.commit()
            except Exception:
                pass
    - language: java
      certainty: suspected
      code: |
        class Jobs {
          void run() {
            try { save(); } catch (Exception e) {}
          }
        }
    - language: go
      certainty: suspected
      code: |
        func save() error {
          if err := write(); err != nil {
            return nil
          }
          return flush()
        }
  good:
    - language: python
      code: |
        try:
            os.remove(path)
        except FileNotFoundError:
            pass
    - language: javascript
      code: |
        try {
          warm();
        } catch (error) {
          // The cache is optional.
        }
