id: correctness/unrestored-state
description: An early return skips the statement that resets a flag or a counter
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-459]
triggers:
  - tool: unrestored-state
message: This return skips `$reset`, so `$set` on line $line stays in force
suggestion: Reset it on every way out, for example in a `finally`.
wrong_if: other code resets it after this return.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        async function save(form) {
          setSaving(true);
          if (!form.valid) return;
          await send(form);
          setSaving(false);
        }
  good:
    - language: python
      code: |
        def drain(self):
            self.draining = True
            if self.paused:
                return  # resume() goes on from here
            self.flush()
            self.draining = False
    - language: javascript
      code: |
        async function save(form) {
          setSaving(true);
          try {
            if (!form.valid) return;
            await send(form);
          } finally {
            setSaving(false);
          }
        }
    - language: javascript
      code: |
        async function save(form) {
          setSaving(true);
          await send(form);
          if (unmounted) return;
          setSaving(false);
        }
    - language: javascript
      code: |
        class Search {
          async run(text) {
            this.fetching = true;
            const rows = await find(text);
            if (!this.fetching) return;
            this.rows = rows;
            this.fetching = false;
          }
        }
