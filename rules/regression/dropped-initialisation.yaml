id: regression/dropped-initialisation
description: A variable that is still read lost its first value
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-665]
triggers:
  - tool: dropped-initialisation
message: Without `$before`, `$variable` can be read before it has a value
suggestion: Restore `$before`.
wrong_if: every path sets `$variable` before it is read.
examples:
  bad:
    - language: c
      certainty: likely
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
      certainty: likely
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
      certainty: likely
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
      certainty: likely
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
    - language: cpp
      certainty: likely
      before: |
        struct Queue {
          Queue(int limit) : used(0), limit(limit) {}
          int used, limit;
        };
      after: |
        struct Queue {
          Queue(int limit) : limit(limit) {}
          int used, limit;
        };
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
