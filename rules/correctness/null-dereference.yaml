id: correctness/null-dereference
description: A value is used where it is, or may be, null
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-476]
max_per_file: 3
triggers:
  - tool: null-dereference
message: $operation fails when $reason
suggestion: Test `$value` first, and handle the case that it is null.
wrong_if: Something that the code nearby does not show keeps `$value` from being null.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        function name(user) {
          if (user === null && user.name) return user.name;
        }
    - language: java
      certainty: likely
      code: |
        class Users {
          int size(@Nullable String name) { return name.length(); }
        }
    - language: python
      certainty: likely
      code: |
        def tags(options=None):
            return options.get("tags")
    - language: c
      certainty: likely
      code: |
        void drop(struct node *node) {
          if (node == NULL) report(node->name);
        }
    - language: go
      certainty: likely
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
      certainty: likely
      code: |
        class Users {
          string Name() {
            User user = null;
            return user.Name;
          }
        }
    - language: python
      certainty: likely
      code: |
        def year(text):
            return re.match(PATTERN, text).group(1)
    - language: javascript
      certainty: likely
      code: |
        function label(user) {
          const city = user.address?.city;
          return city + user.address.street;
        }
      fixed: |
        function label(user) {
          const city = user.address?.city;
          return city + user.address?.street;
        }
    - path: orders.js
      certainty: likely
      files:
        users.js: 'export function findUser(id) { if (!all.has(id)) return null; return all.get(id); }'
      code: |
        import { findUser } from './users.js';
        export const buyer = (id) => findUser(id).name;
    - language: javascript
      certainty: suspected
      code: const close = () => document.querySelector('.menu').remove();
    - path: Order.vue
      certainty: likely
      line: 2
      code: |
        <template>
          <a :href="order.buyer ? order.buyer.url : '#'">{{ order.buyer.name }}</a>
        </template>
        <script setup>
        defineProps(['order']);
        </script>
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
