id: regression/dropped-error-handling
description: The code that handled the failure of a call was removed
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-755]
triggers:
  - tool: dropped-error-handling
message: A failure of `$call` is no longer handled by `$handling`
suggestion: Handle the failure again, or pass it on to the caller.
wrong_if: '`$call` cannot fail in that way, or a caller handles it.'
examples:
  bad:
    - language: go
      certainty: likely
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
      certainty: likely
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
      certainty: likely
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
      certainty: likely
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
      certainty: likely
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
