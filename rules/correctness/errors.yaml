version: 1
definitions:
  - &every [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: correctness/swallowed-error
    description: A failure is handled, reported or explained
    severity: medium
    languages: *every
    cwe: [CWE-390]
    triggers:
      - tool: swallowed-error
    message: '$what'
    suggestion: Handle or log the error, catch only the one that is expected, or say in a comment why it does not matter.
    wrong_if: failure really is of no consequence here.
    examples:
      bad:
        - language: python
          code: |
            def sync(db):
                try:
                    rows = fetch()
                    db.write(rows)
                    db.commit()
                except Exception:
                    pass
        - language: java
          code: |
            class Jobs {
              void run() {
                try { save(); } catch (Exception e) {}
              }
            }
        - language: go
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

  - id: correctness/unchecked-error
    description: An error that is stored is also read
    severity: high
    languages: [go]
    cwe: [CWE-252]
    triggers:
      - tool: unchecked-error
    message: The error from `$call` is put in `$error` and $fate
    suggestion: Test `$error` straight after the call, or assign it to `_` to show that it does not matter.
    wrong_if: '`$call` cannot fail.'
    examples:
      bad:
        - language: go
          code: |
            func save() error {
              err := write()
              err = flush()
              return err
            }
      good:
        - language: go
          code: |
            func save() error {
              err := write()
              err = errors.Join(err, flush())
              return err
            }

  - id: correctness/discarded-result
    description: A value that is built only for its result is used
    severity: high
    languages: [javascript, typescript, python, java, kotlin, csharp, php, ruby]
    cwe: [CWE-252]
    triggers:
      - tool: discarded-result
    message: '`$call` has no effect, because its result is thrown away'
    suggestion: '$remedy.'
    wrong_if: the call has a side effect that is wanted.
    examples:
      bad:
        - language: javascript
          code: |
            function check(age) {
              if (age < 0) new RangeError('age');
            }
        - language: python
          code: |
            def clean(name):
                name.strip()
                return name
        - language: java
          code: |
            class Names {
              String key(String name) {
                name.toLowerCase();
                return name;
              }
            }
      good:
        - language: ruby
          code: |
            def clean(name)
              name.strip
            end
        - language: javascript
          code: const names = raw.map((name) => name.trim());

  - id: correctness/missing-await
    description: An asynchronous call is awaited, returned or handled
    severity: high
    languages: [javascript, typescript, python, csharp, rust]
    cwe: [CWE-252]
    triggers:
      - tool: missing-await
    message: '`$call` is not awaited: $effect'
    suggestion: Await it. For several items, use a loop with `await`, or wait for all of their promises together.
    wrong_if: it is meant to run in the background, and handles its own failures.
    examples:
      bad:
        - language: javascript
          code: |
            async function allowed(user) {
              return lookup(user);
            }
            async function enter(user) {
              if (allowed(user)) open();
            }
        - language: python
          code: |
            class Client:
                async def flush(self):
                    await self.socket.drain()
                async def close(self):
                    self.flush()
        - language: typescript
          code: |
            async function saveAll(rows: Row[]) {
              rows.forEach(async (row) => await save(row));
              done();
            }
      good:
        - language: javascript
          code: |
            async function load() {
              return read();
            }
            async function start() {
              const pending = load();
              prepare();
              await pending;
              void load();
            }
        - language: python
          code: |
            async def work():
                await step()
            async def start():
                asyncio.create_task(work())
