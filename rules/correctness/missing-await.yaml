id: correctness/missing-await
description: An asynchronous call is not awaited, returned or handled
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
      certainty: likely
      code: |
        async function allowed(user) {
          return lookup(user);
        }
        async function enter(user) {
          if (allowed(user)) open();
        }
    - language: python
      certainty: likely
      code: |
        class Client:
            async def flush(self):
                await self.socket.drain()
            async def close(self):
                self.flush()
    - language: typescript
      certainty: likely
      code: |
        async function saveAll(rows: Row[]) {
          rows.forEach(async (row) => await save(row));
          done();
        }
    - path: edit.ts
      certainty: likely
      files:
        access.ts: |
          export async function isOwner(user: string) {
            return user === 'ada';
          }
      code: |
        import { isOwner } from './access';
        export function edit(user: string) {
          const owner = isOwner(user);
          if (!owner) throw new Error('refused');
        }
    - language: javascript
      certainty: likely
      code: |
        async function read(id) {
          return db.get(id);
        }
        async function readOrNull(id) {
          try {
            return read(id);
          } catch {
            return null;
          }
        }
    - language: javascript
      certainty: likely
      code: |
        async function saveAll(rows) {
          await rows.map(async (row) => await save(row));
        }
    - language: typescript
      certainty: likely
      code: |
        export async function archive(id: number) {
          prisma.note.update({ where: { id }, data: { archived: true } });
        }
    - language: javascript
      certainty: suspected
      code: |
        async function removeJob(job) { await store.remove(job); }
        async function run(job) {
          if (job.failed) {
            removeJob(job);
            return;
          }
        }
    - language: javascript
      certainty: likely
      code: |
        async function requireOwner(user) {
          if (!(await owns(user))) throw new Error('refused');
        }
        export async function erase(user) {
          requireOwner(user);
          wipe();
        }
    - language: javascript
      certainty: likely
      code: |
        async function updateStock(item) { await store.put(item); }
        export async function restock(item) { await updateStock(item); }
        export async function sell(item) {
          updateStock(item);
          return report(item);
        }
    - language: javascript
      certainty: suspected
      code: |
        async function createBackup(name) { await archive(name); }
        export async function start(request, response) {
          createBackup(request.name);
          response.end('started');
        }
  good:
    - |
      async function probe(url, tries) {
        try {
          const reply = await fetch(url);
          if (!reply.ok && tries > 0) return probe(url, tries - 1);
          return reply.ok;
        } catch {
          return false;
        }
      }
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
    - language: javascript
      code: |
        async function load() {
          return read();
        }
        async function start(cached) {
          const pending = cached ? undefined : load();
          await Promise.all(items.map(async (item) => await show(item, pending)));
        }
