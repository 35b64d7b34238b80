id: correctness/format-mismatch
description: The placeholders of a format or a query do not fit its values
severity: medium
languages: [javascript, typescript, python, java, go, kotlin, c, cpp, csharp, php]
cwe: [CWE-685]
triggers:
  - tool: format-mismatch
message: '`$format` $problem'
suggestion: Give each placeholder one value of its type.
wrong_if: the function is not the standard one of that name.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        logger.info("moved %s to %s", source)
    - language: python
      certainty: likely
      code: |
        text = "{} of {}".format(done)
    - language: go
      certainty: likely
      code: |
        func fail(name string, err error) error {
          return fmt.Errorf("cannot open %s", name, err)
        }
    - language: javascript
      certainty: likely
      code: |
        db.query('UPDATE users SET name = $1 WHERE id = $3', [name, id]);
    - language: c
      certainty: likely
      code: |
        void read_ratio(const char *text) {
          double ratio;
          sscanf(text, "%f", &ratio);
        }
    - language: python
      certainty: likely
      code: |
        db.execute("INSERT INTO feed (url, name, owner) VALUES (?, ?)", row)
  good:
    - language: java
      code: |
        class Job {
          void fail(Exception error) { log.error("job {} failed", id, error); }
        }
    - language: c
      code: |
        void show(int width, int share) {
          printf("%*d%%\n", width, share);
        }
    - language: python
      code: |
        logger.info("%(user)s left", details)
    - language: go
      code: |
        func show() {
          fmt.Printf("%d %d", size())
        }
    - language: c
      code: |
        void load(char *line) {
          uint64_t size;
          sscanf(line, "%" PRIu64, &size);
        }
