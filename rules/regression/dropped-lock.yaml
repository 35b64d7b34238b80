id: regression/dropped-lock
description: Code that ran under a lock now runs without it
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-362]
triggers:
  - tool: dropped-lock
message: '`$function` no longer holds `$lock` while it works on the same data'
suggestion: Take `$lock` again, or say in a comment what now keeps other threads out.
wrong_if: only one thread ever runs this code, or its callers hold the lock.
examples:
  bad:
    - language: go
      certainty: likely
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
      certainty: likely
      before: |
        class Counter {
          synchronized void add() { total++; }
        }
      after: |
        class Counter {
          void add() { total++; }
        }
    - language: python
      certainty: likely
      before: |
        def add(self):
            with self.lock:
                self.total += 1
      after: |
        def add(self):
            self.total += 1
    - language: ruby
      certainty: likely
      before: |
        def add
          @mutex.synchronize { @total += 1 }
        end
      after: |
        def add
          @total += 1
        end
    - language: cpp
      certainty: likely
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
