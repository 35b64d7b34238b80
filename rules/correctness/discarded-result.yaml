id: correctness/discarded-result
description: A call that only builds a value has its result thrown away
severity: high
languages: [javascript, typescript, python, java, go, kotlin, csharp, php, ruby]
cwe: [CWE-252]
triggers:
  - tool: discarded-result
message: '`$call` has no effect, because its result is thrown away'
suggestion: '$remedy.'
wrong_if: the call has a side effect that is wanted.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        function check(age) {
          if (age < 0) new RangeError('age');
        }
    - language: python
      certainty: likely
      code: |
        def clean(name):
            name.strip()
            return name
    - language: java
      certainty: likely
      code: |
        class Names {
          String key(String name) {
            name.toLowerCase();
            return name;
          }
        }
    - language: go
      certainty: likely
      code: |
        func check(size int) error {
          if size < 0 {
            fmt.Errorf("bad size %d", size)
          }
          return nil
        }
    - language: php
      certainty: likely
      code: |
        function clean($name) {
            str_replace(' ', '-', $name);
            return $name;
        }
    - language: ruby
      certainty: suspected
      code: |
        def prepare(document)
          page = document.first_page
          page.flatten
          page.save
        end
  good:
    - language: ruby
      code: |
        def clean(name)
          name.strip
        end
    - language: javascript
      code: const names = raw.map((name) => name.trim());
    - language: csharp
      code: |
        class Job {
          ILogStore store;
          void Run() { store.Trim(); }
        }
    - language: ruby
      code: |
        def title
          @title.strip unless @title.nil?
        end
