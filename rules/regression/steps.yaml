version: 1
definitions:
  - &every [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: regression/dropped-await
    description: A call that was awaited stays awaited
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

  - id: regression/dropped-release
    description: A close, free or unlock still runs on every path
    severity: high
    languages: *every
    cwe: [CWE-772]
    triggers:
      - tool: dropped-release
    message: '`$resource` is no longer released by `$release` on every path'
    suggestion: Restore `$release`, so that it runs on every way out.
    wrong_if: something else now releases `$resource`, or owns it.
    examples:
      bad:
        - language: go
          before: |
            func size(path string) int {
              file := open(path)
              defer file.Close()
              return measure(file)
            }
          after: |
            func size(path string) int {
              file := open(path)
              return measure(file)
            }
        - language: c
          before: |
            int run(void) {
              char *text = load();
              if (parse(text) < 0) {
                free(text);
                return -1;
              }
              free(text);
              return 0;
            }
          after: |
            int run(void) {
              char *text = load();
              if (parse(text) < 0) {
                return -1;
              }
              free(text);
              return 0;
            }
        - language: java
          before: |
            class Jobs {
              void run() {
                lock.lock();
                try {
                  work();
                } finally {
                  lock.unlock();
                }
              }
            }
          after: |
            class Jobs {
              void run() {
                lock.lock();
                  work();
                  lock.unlock();
              }
            }
        - language: python
          before: |
            def read(path):
                with open(path) as file:
                    return file.read()
          after: |
            def read(path):
                file = open(path)
                return file.read()
        - language: javascript
          before: |
            function stop(poller) {
              clearInterval(poller.timer);
              poller.timer = null;
            }
          after: |
            function stop(poller) {
              poller.timer = null;
            }
      good:
        - language: python
          before: |
            def read(path):
                file = open(path)
                text = file.read()
                file.close()
                return text
          after: |
            def read(path):
                with open(path) as file:
                    text = file.read()
                return text
        - language: c
          before: |
            void stop(char *text) {
              free(text);
              flush();
              free(text);
            }
          after: |
            void stop(char *text) {
              free(text);
              flush();
            }

  - id: regression/dropped-lock
    description: Code that ran under a lock still does
    severity: high
    languages: *every
    cwe: [CWE-362]
    triggers:
      - tool: dropped-lock
    message: '`$function` no longer holds `$lock` while it works on the same data'
    suggestion: Take `$lock` again, or say in a comment what now keeps other threads out.
    wrong_if: only one thread ever runs this code, or its callers hold the lock.
    examples:
      bad:
        - language: go
          before: |
            func (c *Counter) Add() {
              c.mu.Lock()
              defer c.mu.Unlock()
              c.total++
            }
          after: |
            func (c *Counter) Add() {
              c.total++
            }
        - language: java
          before: |
            class Counter {
              synchronized void add() { total++; }
            }
          after: |
            class Counter {
              void add() { total++; }
            }
        - language: python
          before: |
            def add(self):
                with self.lock:
                    self.total += 1
          after: |
            def add(self):
                self.total += 1
        - language: ruby
          before: |
            def add
              @mutex.synchronize { @total += 1 }
            end
          after: |
            def add
              @total += 1
            end
        - language: cpp
          before: |
            void Counter::add() {
              std::lock_guard<std::mutex> hold(mutex_);
              total_++;
            }
          after: |
            void Counter::add() {
              total_++;
            }
      good:
        - language: go
          before: |
            func (c *Counter) Get() int {
              c.mu.Lock()
              defer c.mu.Unlock()
              return c.total
            }
          after: |
            func (c *Counter) Get() int {
              c.mu.RLock()
              defer c.mu.RUnlock()
              return c.total
            }

  - id: regression/dropped-exit
    description: A branch keeps the return, break or throw that ended it
    severity: high
    languages: *every
    cwe: [CWE-670]
    triggers:
      - tool: dropped-exit
    message: Without `$statement`, $effect
    suggestion: Restore `$statement`.
    wrong_if: going on is what the change intends.
    examples:
      bad:
        - language: javascript
          before: |
            function handle(request, response) {
              if (!request.body) {
                return response.sendStatus(400);
              }
              save(request);
            }
          after: |
            function handle(request, response) {
              if (!request.body) {
                response.sendStatus(400);
              }
              save(request);
            }
        - language: go
          before: |
            func handle(w Writer, r *Request) {
              if r.Method != "POST" {
                refuse(w)
                return
              }
              save(r)
            }
          after: |
            func handle(w Writer, r *Request) {
              if r.Method != "POST" {
                refuse(w)
              }
              save(r)
            }
        - language: c
          before: |
            void step(int op) {
              switch (op) {
              case PUSH:
                push();
                break;
              case POP:
                pop();
              }
            }
          after: |
            void step(int op) {
              switch (op) {
              case PUSH:
                push();
              case POP:
                pop();
              }
            }
        - language: python
          before: |
            def total(cart):
                return sum(cart.prices)
          after: |
            def total(cart):
                sum(cart.prices)
      good:
        - language: javascript
          before: |
            function handle(request) {
              if (request.body) {
                save(request);
                return;
              }
            }
          after: |
            function handle(request) {
              if (request.body) {
                save(request);
              }
            }
        - language: go
          before: |
            func step(op int) {
              switch op {
              case 1:
                push()
                break
              case 2:
                pop()
              }
            }
          after: |
            func step(op int) {
              switch op {
              case 1:
                push()
              case 2:
                pop()
              }
            }

  - id: regression/dropped-error-handling
    description: A call keeps the code that dealt with its failure
    severity: high
    languages: *every
    cwe: [CWE-755]
    triggers:
      - tool: dropped-error-handling
    message: A failure of `$call` is no longer handled by `$handling`
    suggestion: Handle the failure again, or pass it on to the caller.
    wrong_if: '`$call` cannot fail in that way, or a caller handles it.'
    examples:
      bad:
        - language: go
          before: |
            func load(path string) (*Config, error) {
              data, err := os.ReadFile(path)
              if err != nil {
                return nil, err
              }
              return parse(data), nil
            }
          after: |
            func load(path string) (*Config, error) {
              data, _ := os.ReadFile(path)
              return parse(data), nil
            }
        - language: c
          before: |
            int start(int fd) {
              if (listen(fd, 8) < 0) return -1;
              return 0;
            }
          after: |
            int start(int fd) {
              listen(fd, 8);
              return 0;
            }
        - language: python
          before: |
            def number(text):
                try:
                    return int(text)
                except (TypeError, ValueError):
                    return 0
          after: |
            def number(text):
                try:
                    return int(text)
                except ValueError:
                    return 0
        - language: javascript
          before: |
            function read(text) {
              try {
                return JSON.parse(text);
              } catch {
                return null;
              }
            }
          after: |
            function read(text) {
                return JSON.parse(text);
            }
        - language: rust
          before: |
            fn read(path: &str) -> Result<String> {
                let text = fs::read_to_string(path)?;
                Ok(text)
            }
          after: |
            fn read(path: &str) -> Result<String> {
                let text = fs::read_to_string(path).unwrap();
                Ok(text)
            }
      good:
        - language: javascript
          before: |
            function read(text) {
              try {
                return JSON.parse(text);
              } catch (error) {
                throw error;
              }
            }
          after: |
            function read(text) {
                return JSON.parse(text);
            }
        - language: go
          before: |
            func save() error {
              err := write()
              if err != nil {
                return err
              }
              return nil
            }
          after: |
            func save() error {
              return write()
            }

  - id: regression/dropped-initialisation
    description: A variable that is still read keeps its first value
    severity: medium
    languages: *every
    cwe: [CWE-665]
    triggers:
      - tool: dropped-initialisation
    message: Without `$before`, `$variable` can be read before it has a value
    suggestion: Restore `$before`.
    wrong_if: every path sets `$variable` before it is read.
    examples:
      bad:
        - language: c
          before: |
            int count(int fd) {
              int total = 0;
              if (fd > 0) total = measure(fd);
              return total;
            }
          after: |
            int count(int fd) {
              int total;
              if (fd > 0) total = measure(fd);
              return total;
            }
        - language: python
          before: |
            class Pool:
                def __init__(self):
                    self.size = 4
                    self.idle = []
                def take(self):
                    return self.idle.pop()
          after: |
            class Pool:
                def __init__(self):
                    self.size = 4
                def take(self):
                    return self.idle.pop()
        - language: java
          before: |
            class Pool {
              List<Job> idle = new ArrayList<>();
              void add(Job job) { idle.add(job); }
            }
          after: |
            class Pool {
              List<Job> idle;
              void add(Job job) { idle.add(job); }
            }
        - language: php
          before: |
            function names($rows) {
              $last = null;
              foreach ($rows as $row) { $last = $row; }
              return $last;
            }
          after: |
            function names($rows) {
              foreach ($rows as $row) { $last = $row; }
              return $last;
            }
      good:
        - language: c
          before: |
            int count(int fd) {
              int total = 0;
              total = measure(fd);
              return total;
            }
          after: |
            int count(int fd) {
              int total;
              total = measure(fd);
              return total;
            }
