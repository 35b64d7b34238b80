id: regression/dropped-await
description: An `await` was removed
severity: high
languages: [javascript, typescript, python, csharp, rust]
cwe: [CWE-252]
triggers:
  - tool: dropped-await
message: '`$call` is no longer awaited, so the code goes on without its result and misses its failure'
suggestion: Await `$call` again.
wrong_if: '`$call` no longer returns a promise, or is meant to run in the background.'
examples:
  bad:
    - language: javascript
      certainty: likely
      before: |
        async function rename(user) {
          await store.save(user);
          return user.name;
        }
      after: |
        async function rename(user) {
          store.save(user);
          return user.name;
        }
      fixed: |
        async function rename(user) {
          await store.save(user);
          return user.name;
        }
    - language: python
      certainty: likely
      before: |
        async def total(db):
            rows = await db.fetch()
            return len(rows)
      after: |
        async def total(db):
            rows = db.fetch()
            return len(rows)
      fixed: |
        async def total(db):
            rows = await db.fetch()
            return len(rows)
    - language: csharp
      certainty: likely
      before: |
        class Store {
          async Task Save() {
            await db.SaveChangesAsync();
          }
        }
      after: |
        class Store {
          async Task Save() {
            db.SaveChangesAsync();
          }
        }
      fixed: |
        class Store {
          async Task Save() {
            await db.SaveChangesAsync();
          }
        }
    - language: rust
      certainty: likely
      before: |
        async fn stop(server: Server) {
            server.drain().await;
        }
      after: |
        async fn stop(server: Server) {
            server.drain();
        }
      fixed: |
        async fn stop(server: Server) {
            server.drain().await;
        }
  good:
    - language: javascript
      before: |
        async function load(id) {
          return await store.get(id);
        }
      after: |
        async function load(id) {
          return store.get(id);
        }
    - language: javascript
      before: |
        async function both() {
          const a = await one();
          const b = await two();
          return [a, b];
        }
      after: |
        async function both() {
          const a = one();
          const b = two();
          return Promise.all([a, b]);
        }
