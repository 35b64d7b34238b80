id: correctness/wrong-variable-tested
description: A check tests or reports an older variable, and not the one that was just set
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-754]
triggers:
  - tool: wrong-variable-tested
message: '$slip'
suggestion: Test and report the variable that was just set.
wrong_if: the new value needs no check, and the older one can have changed.
examples:
  bad:
    - language: go
      certainty: likely
      code: |
        func save(file *File) error {
          err := file.Write()
          if closeErr := file.Close(); err != nil {
            return closeErr
          }
          return nil
        }
    - language: javascript
      certainty: likely
      code: |
        function show(id) {
          const user = findUser(id);
          if (!user) return null;
          const team = findTeam(id);
          if (!user) return null;
          return team.name;
        }
    - language: go
      certainty: likely
      code: |
        func copyAll(from, to *File) error {
          err := from.Read()
          if err != nil {
            return err
          }
          if writeErr := to.Write(); writeErr != nil {
            return err
          }
          return nil
        }
    - language: c
      certainty: likely
      code: |
        void start(void) {
          reader = lookup("read");
          if (reader == NULL) complain();
          writer = lookup("write");
          if (reader == NULL) complain();
        }
    - language: c
      certainty: likely
      code: |
        int make(char **out, int size) {
          *out = malloc(size);
          if (out == NULL) return -1;
          return 0;
        }
    - language: python
      certainty: likely
      code: |
        def attach(port, link):
            if port.cable != link:
                port.radio = link
                port.save()
  good:
    - language: javascript
      code: |
        function show(id) {
          const user = findUser(id);
          const team = findTeam(id);
          if (!user) return null;
          return team;
        }
    - language: cpp
      code: |
        int load(Text text) {
          Code failed;
          auto root = decode(text, failed);
          if (failed) return 1;
          auto settings = read(root, failed);
          if (failed) return 1;
          return use(settings);
        }
    - language: go
      code: |
        func save(file *File) (err error) {
          err = file.Write()
          if closeErr := file.Close(); err == nil {
            err = closeErr
          }
          return err
        }
