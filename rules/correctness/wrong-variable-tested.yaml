id: correctness/wrong-variable-tested
description: The check after an assignment tests an older variable
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-754]
triggers:
  - tool: wrong-variable-tested
message: This tests `$tested` where `$result` has just been set, so a failure in `$result` goes unnoticed
suggestion: Test `$result`.
wrong_if: '`$result` needs no check, and `$tested` can have changed.'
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
  good:
    - language: javascript
      code: |
        function show(id) {
          const user = findUser(id);
          const team = findTeam(id);
          if (!user) return null;
          return team;
        }
