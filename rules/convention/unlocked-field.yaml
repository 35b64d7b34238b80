id: convention/unlocked-field
description: A field is used without the lock that the other methods take
severity: medium
languages: [python, java, kotlin, go, csharp, ruby, cpp]
cwe: [CWE-820]
triggers:
  - tool: unlocked-field
message: '$count methods that use `$field` take a lock first ($place), but this one does not'
suggestion: Take the same lock.
wrong_if: its callers hold the lock, or only one thread can be running at that time.
examples:
  bad:
    - language: go
      certainty: likely
      code: |
        type Cache struct { mu sync.Mutex; items map[string]int }
        func (c *Cache) Get(k string) int { c.mu.Lock(); defer c.mu.Unlock(); return c.items[k] }
        func (c *Cache) Set(k string) { c.mu.Lock(); defer c.mu.Unlock(); c.items[k] = 1 }
        func (c *Cache) Len() int { c.mu.Lock(); defer c.mu.Unlock(); return len(c.items) }
        func (c *Cache) Drop(k string) { delete(c.items, k) }
  good:
    - language: csharp
      code: |
        class Jobs {
          List<Job> _all;
          public void Add(Job job) { lock (_all) { _all.Add(job); } }
          public void Drop(Job job) { lock (_all) { _all.Remove(job); } }
          public void Reset() { lock (_all) { _all.Clear(); } }
          public void Show() { if (Monitor.TryEnter(_all)) { Print(_all); Monitor.Exit(_all); } }
        }
    - language: ruby
      code: |
        class Totals
          def add(key) = @lock.synchronize { @all[key] = 1 }
          def drop(key) = @lock.synchronize { @all[key] = 0 }
          def size = @lock.synchronize { @all.size }
          def flush = @lock.synchronize { restart }
          def restart
            @all = {}
          end
        end
    - language: go
      code: |
        type Cache struct { mu sync.Mutex; items map[string]int }
        func (c *Cache) Get(k string) int { c.mu.Lock(); defer c.mu.Unlock(); return c.items[k] }
        func (c *Cache) Set(k string) { c.mu.Lock(); defer c.mu.Unlock(); c.items[k] = 1 }
        func (c *Cache) Len() int { c.mu.Lock(); defer c.mu.Unlock(); return len(c.items) }
        func (c *Cache) dropLocked(k string) { delete(c.items, k) }
