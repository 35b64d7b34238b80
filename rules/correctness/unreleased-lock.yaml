id: correctness/unreleased-lock
description: A function returns while it still holds a lock
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-667]
triggers:
  - tool: unreleased-lock
message: This return leaves `$lock` locked after `$call`
suggestion: Unlock `$lock` before returning, or release it in a `defer` or `finally`.
wrong_if: the caller is meant to release the lock on this path.
examples:
  bad:
    - language: go
      certainty: likely
      code: |
        func (c *Cache) Get(key string) int {
          c.mu.Lock()
          if c.items == nil {
            return 0
          }
          value := c.items[key]
          c.mu.Unlock()
          return value
        }
    - language: c
      certainty: likely
      code: |
        int take(struct queue *q) {
          pthread_mutex_lock(&q->mutex);
          if (q->size == 0) return -1;
          q->size--;
          pthread_mutex_unlock(&q->mutex);
          return 0;
        }
  good:
    - language: java
      code: |
        class Cache {
          int get() {
            lock.lock();
            try {
              return value;
            } finally {
              lock.unlock();
            }
          }
        }
