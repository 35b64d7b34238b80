id: trap/changed-while-iterated
description: A collection is changed by the loop that goes through it
severity: high
languages: [python, java, kotlin, csharp, javascript, typescript, ruby, cpp, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python, java, kotlin, csharp]
    args:
      is: $ITEMS.{[rR]emove(At)?|pop|discard|[aA]dd|[cC]lear}(...)
      as: SELF
      loop: &over
        kind: loop
        value:
          - $ITEMS
          - $ITEMS.{items|keys|values|keySet|entrySet|entries}()
          - enumerate($ITEMS)
          - $ITEMS.{Keys|Values}
      all: [&again { not: { statement: { parent: { last: { kind: break } } } }, reaches: $SELF }]
      not:
        - $ITEMS: [{ type: (Concurrent|CopyOnWrite).* }, { origin: { text: Concurrent|CopyOnWrite } }]
        - { name: Remove, $ITEMS: { sort: map|set } }
  - tool: shape
    languages: [python]
    args:
      kind: other
      syntax: delete_statement
      child: $ITEMS[$_]
      as: SELF
      loop: *over
      is: *again
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $ITEMS.splice($PLACE, 1)
      $PLACE: { not: { kind: binary, op: \+ } }
      as: SELF
      loop:
        - { is: $ITEMS.forEach(...), not: { has: { text: \.id\b } } }
        - is: *over
          $SELF: *again
    message: '`$0` moves the later elements of `$ITEMS` down, so the loop skips the one after each that is removed'
  - tool: shape
    languages: [javascript, typescript, java, csharp]
    args:
      is: ['$ITEMS.splice($INDEX, 1)', '$ITEMS.{remove|RemoveAt}($INDEX)']
      $INDEX: { kind: name }
      as: SELF
      loop:
        kind: loop
        condition: $INDEX < $_
        child: { role: update, op: \+\+ }
        not: { body: { has: [{ op: --|-=, child: $INDEX }, $INDEX = $_] } }
      all: [*again]
    message: '`$0` moves the later elements of `$ITEMS` down, so the loop skips the one after each that is removed'
  - tool: shape
    languages: [ruby]
    args:
      is: $ITEMS.{delete(_at)?}($_)
      loop:
        is: $ITEMS.{each(_with_index)?}($EACH)
        not: { $EACH: [{ contains: { kind: break|return } }, { text: '^(do|\{) *\|\w+, *\w+\|' }] }
  - tool: shape
    languages: [cpp]
    args:
      is: $ITEMS.{erase|push_back|emplace_back}(...)
      as: SELF
      loop: *over
      all: [*again]
    message: '`$0` invalidates the iterator of the loop that goes through `$ITEMS`'
  - tool: shape
    languages: [cpp]
    args:
      is: $ITEMS.erase($ITERATOR)
      fact: discarded
      as: SELF
      $ITERATOR: { kind: name }
      loop: { child: { role: update, op: \+\+, child: $ITERATOR } }
      all: [*again]
    message: '`$0` invalidates `$ITERATOR`, which the loop then increments'
  - tool: shape
    languages: [go]
    args:
      is: $ITEMS = append($ITEMS[$INDEX], $_)
      as: SELF
      loop: { kind: loop, value: $ITEMS, target: [$INDEX, { child: $INDEX }] }
      all: [*again]
    message: '`$0` moves the later elements down while `range` keeps the old length, so the loop skips one or panics'
message: '`$0` changes `$ITEMS` while the loop goes through it, which skips elements or throws'
suggestion: Go through a copy, or build a new collection from the elements to keep.
wrong_if: the collection allows changes during iteration
examples:
  bad:
    - certainty: likely
      code: |-
        def prune(jobs):
            for job in jobs:
                if job.done:
                    jobs.remove(job)
    - certainty: likely
      code: |-
        def prune(cache):
            for key, entry in cache.items():
                if entry.old:
                    del cache[key]
    - language: java
      certainty: likely
      code: 'class A { void prune(List<Job> jobs) { for (Job job : jobs) if (job.done) jobs.remove(job); } }'
    - language: javascript
      certainty: likely
      code: for (let i = 0; i < jobs.length; i++) if (jobs[i].done) jobs.splice(i, 1);
    - language: ruby
      certainty: likely
      code: jobs.each { |job| jobs.delete(job) if job.done? }
    - language: cpp
      certainty: likely
      code: void f() { for (auto it = m.begin(); it != m.end(); ++it) { if (old(*it)) m.erase(it); } }
    - language: go
      certainty: likely
      code: |-
        func run() {
          for i, job := range jobs {
            if job.Done {
              jobs = append(jobs[:i], jobs[i+1:]...)
            }
          }
        }
    - language: javascript
      certainty: likely
      code: jobs.forEach((job, at) => { if (job.done) jobs.splice(at, 1); });
    - language: cpp
      certainty: likely
      code: 'void f() { for (auto job : jobs) { if (job.again) jobs.push_back(job); } }'
  good:
    - language: javascript
      code: items.forEach((item, at) => item.absorbs && items.splice(at + 1, 1));
    - language: javascript
      code: while (more()) for (let i = 0; i < jobs.length; i++) if (jobs[i].done) { jobs.splice(i, 1); break; }
    - |-
      def prune(jobs):
          for job in list(jobs):
              jobs.remove(job)
    - language: java
      code: 'class A { void drop(List<Job> jobs) { for (Job job : jobs) if (job.done) { jobs.remove(job); break; } } }'
    - language: javascript
      code: for (let i = jobs.length - 1; i >= 0; i--) if (jobs[i].done) jobs.splice(i, 1);
