id: correctness/null-dereference
description: A value is used where it is, or may be, null
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-476]
triggers:
  - tool: null-dereference
message: '`$use` fails when `$value` is null, and $reason'
suggestion: Test `$value` first, and handle the case that it is null.
wrong_if: something that this file does not show keeps `$value` from being null.
examples:
  bad:
    - language: javascript
      code: |
        function name(user) {
          if (user === null && user.name) return user.name;
        }
    - language: java
      code: |
        class Users {
          int size(@Nullable String name) { return name.length(); }
        }
    - language: python
      code: |
        def tags(options=None):
            return options.get("tags")
    - language: c
      code: |
        void drop(struct node *node) {
          if (node == NULL) report(node->name);
        }
    - language: go
      code: |
        func get(url string) error {
          resp, err := http.Get(url)
          defer resp.Body.Close()
          if err != nil {
            return err
          }
          return nil
        }
    - language: csharp
      code: |
        class Users {
          string Name() {
            User user = null;
            return user.Name;
          }
        }
    - language: python
      code: |
        def year(text):
            return re.match(PATTERN, text).group(1)
  good:
    - |
      async function newest() {
        return await Order.findOne({ open: true }).sort({ date: -1 });
      }
    - language: python
      code: |
        def tags(options=None):
            options = options or {}
            return options.get("tags")
    - language: javascript
      code: |
        function name(user) {
          if (user === null) user = guest();
          return user.name;
        }
    - language: c
      code: |
        int size(struct node *node) {
          return node == NULL ? sizeof(*node) : node->size;
        }
