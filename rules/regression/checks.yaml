version: 1
definitions:
  - &every [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: regression/removed-null-check
    description: A value that was tested for null is not used without the test
    severity: high
    languages: *every
    cwe: [CWE-476]
    triggers:
      - tool: removed-null-check
    message: '`$use` needs `$value` to be there, and the test `$check` no longer makes sure of it'
    suggestion: Restore the check, or make sure where `$value` is set that it cannot be null or missing.
    wrong_if: '`$value` can never be null or missing here, for a reason outside this function.'
    examples:
      bad:
        - language: javascript
          before: |
            function city(user) {
              if (!user.address) return null;
              return user.address.city;
            }
          after: |
            function city(user) {
              return user.address.city;
            }
        - language: typescript
          before: const title = (page) => page.meta?.title;
          after: const title = (page) => page.meta.title;
          fixed: const title = (page) => page.meta?.title;
        - language: python
          before: |
            def price(prices, item):
                if item not in prices:
                    return 0
                return prices[item]
          after: |
            def price(prices, item):
                return prices[item]
        - language: java
          before: |
            class Orders {
              boolean open(Order order) {
                return order != null && order.isOpen();
              }
            }
          after: |
            class Orders {
              boolean open(Order order) {
                return order.isOpen();
              }
            }
        - language: go
          before: |
            func name(id int) string {
              user := lookup(id)
              if user == nil {
                return ""
              }
              return user.Name
            }
          after: |
            func name(id int) string {
              user := lookup(id)
              return user.Name
            }
        - language: kotlin
          before: 'fun size(name: String?) = name?.length'
          after: 'fun size(name: String?) = name!!.length'
        - language: rust
          before: |
            fn port(config: Config) -> u16 {
                if config.port.is_none() { return 80; }
                config.port.unwrap()
            }
          after: |
            fn port(config: Config) -> u16 {
                config.port.unwrap()
            }
        - language: c
          before: |
            int length(struct list *list) {
              if (!list) return 0;
              return list->length;
            }
          after: |
            int length(struct list *list) {
              return list->length;
            }
        - language: csharp
          before: |
            class Cart {
              int? Count(Order order) { return order?.Lines; }
            }
          after: |
            class Cart {
              int? Count(Order order) { return order.Lines; }
            }
        - language: php
          before: |
            function label($row) {
              if (!isset($row["name"])) return "";
              return trim($row["name"]);
            }
          after: |
            function label($row) {
              return trim($row["name"]);
            }
        - language: ruby
          before: |
            def notify(user)
              return unless user
              user.send_mail
            end
          after: |
            def notify(user)
              user.send_mail
            end
      good:
        - language: javascript
          before: |
            function save(user) {
              log(user.id);
              if (!user) return;
              store(user.name);
            }
          after: |
            function save(user) {
              log(user.id);
              store(user.name);
            }
        - language: javascript
          before: |
            function city(user) {
              if (!user) return undefined;
              return user.city;
            }
          after: |
            function city(user) {
              return user?.city;
            }
        - language: python
          before: |
            def greet(user):
                if user is None:
                    return
                print(user.name)
          after: |
            def greet(user):
                if user:
                    print(user.name)

  - id: regression/removed-bounds-check
    description: An index or a size that was tested is not used without the test
    severity: high
    languages: *every
    cwe: [CWE-129]
    triggers:
      - tool: removed-bounds-check
    message: '`$value` is no longer checked by `$check`, so `$use` can go out of bounds'
    suggestion: Restore the check before `$use`.
    wrong_if: every caller keeps `$value` in range.
    examples:
      bad:
        - language: python
          before: |
            def initial(name):
                if not name:
                    return ""
                return name[0]
          after: |
            def initial(name):
                return name[0]
        - language: go
          before: |
            func second(parts []string) string {
              if len(parts) < 2 {
                return ""
              }
              return parts[1]
            }
          after: |
            func second(parts []string) string {
              return parts[1]
            }
        - language: java
          before: |
            class Table {
              Row at(int i) {
                if (i < 0 || i >= rows.length) return null;
                return rows[i];
              }
            }
          after: |
            class Table {
              Row at(int i) {
                if (i >= rows.length) return null;
                return rows[i];
              }
            }
        - language: cpp
          before: |
            int top(std::vector<int>& stack) {
              if (stack.empty()) return 0;
              return stack.back();
            }
          after: |
            int top(std::vector<int>& stack) {
              return stack.back();
            }
        - language: c
          before: |
            void put(char *out, const char *in, size_t n) {
              if (n > LIMIT) return;
              memcpy(out, in, n);
            }
          after: |
            void put(char *out, const char *in, size_t n) {
              memcpy(out, in, n);
            }
      good:
        - language: go
          before: |
            func first(parts []string) string {
              if len(parts) == 0 {
                return ""
              }
              return parts[0]
            }
          after: |
            func first(parts []string) string {
              if len(parts) < 1 {
                return ""
              }
              return parts[0]
            }
        - language: javascript
          before: |
            function show(items) {
              if (items.length === 0) return;
              for (const item of items) print(item);
            }
          after: |
            function show(items) {
              for (const item of items) print(item);
            }

  - id: regression/removed-zero-check
    description: A divisor that was tested for zero is not used without the test
    severity: high
    languages: *every
    cwe: [CWE-369]
    triggers:
      - tool: removed-zero-check
    message: '`$value` is no longer checked by `$check`, so `$use` can divide by zero'
    suggestion: Restore the check before the division.
    wrong_if: '`$value` can never be zero here.'
    examples:
      bad:
        - language: python
          before: |
            def mean(total, count):
                if count == 0:
                    return 0
                return total / count
          after: |
            def mean(total, count):
                return total / count
        - language: rust
          before: |
            fn rate(done: u64, seconds: u64) -> u64 {
                if seconds > 0 { done / seconds } else { 0 }
            }
          after: |
            fn rate(done: u64, seconds: u64) -> u64 {
                done / seconds
            }
      good:
        - language: python
          before: |
            def mean(total, count):
                if count == 0:
                    return 0
                return total / count
          after: |
            def mean(total, count):
                if not count:
                    return 0
                return total / count

  - id: regression/removed-type-check
    description: A value whose type was tested is not used without the test
    severity: medium
    languages: *every
    cwe: [CWE-704]
    triggers:
      - tool: removed-type-check
    message: '`$value` is no longer checked by `$check`, and `$use` still assumes its type'
    suggestion: Restore the check, or convert `$value` where it comes in.
    wrong_if: '`$value` always has that type here.'
    examples:
      bad:
        - language: javascript
          before: |
            function clean(value) {
              if (typeof value !== 'string') return '';
              return value.trim();
            }
          after: |
            function clean(value) {
              return value.trim();
            }
        - language: java
          before: |
            class Point {
              boolean equals(Object other) {
                if (!(other instanceof Point)) return false;
                return ((Point) other).x == x;
              }
            }
          after: |
            class Point {
              boolean equals(Object other) {
                return ((Point) other).x == x;
              }
            }
      good:
        - language: python
          before: |
            def show(value):
                if isinstance(value, str):
                    log("text")
                print(value)
          after: |
            def show(value):
                print(value)

  - id: regression/removed-condition
    description: A test that kept code from a closed resource or an overflow is not removed
    severity: medium
    languages: *every
    cwe: [CWE-754]
    triggers:
      - tool: removed-condition
    message: The test `$check` was removed, so the code after it now runs in the case that it kept out
    suggestion: Restore the test, or say in a comment why that case cannot happen.
    wrong_if: that case cannot happen, or is harmless.
    examples:
      bad:
        - language: javascript
          before: |
            function send(socket, data) {
              if (socket.destroyed) return;
              socket.write(data);
            }
          after: |
            function send(socket, data) {
              socket.write(data);
            }
        - language: python
          before: |
            def finish(future, value):
                if future and not future.cancelled():
                    future.set_result(value)
          after: |
            def finish(future, value):
                if future:
                    future.set_result(value)
        - language: c
          before: |
            int grow(int size, int more) {
              if (more > INT_MAX - size) return -1;
              return size + more;
            }
          after: |
            int grow(int size, int more) {
              return size + more;
            }
      good:
        - language: javascript
          before: |
            function send(socket, data) {
              if (socket.destroyed) return;
              socket.write(data);
            }
          after: |
            function send(socket, data) {
              if (!socket.destroyed) socket.write(data);
            }

  - id: regression/dropped-default
    description: A value keeps the fallback that stood in when it was missing
    severity: medium
    languages: *every
    cwe: [CWE-476]
    triggers:
      - tool: dropped-default
    message: '`$value` lost the protection against a missing value that it had in `$before`'
    suggestion: Go back to `$before`.
    wrong_if: '`$value` is never null or missing here.'
    examples:
      bad:
        - language: javascript
          before: |
            function count(result) {
              const rows = result.rows ?? [];
              return rows.length;
            }
          after: |
            function count(result) {
              const rows = result.rows;
              return rows.length;
            }
          fixed: |
            function count(result) {
              const rows = result.rows ?? [];
              return rows.length;
            }
        - language: ruby
          before: |
            def settings(path)
              options = load_file(path) || {}
              options.merge(DEFAULTS)
            end
          after: |
            def settings(path)
              options = load_file(path)
              options.merge(DEFAULTS)
            end
        - language: python
          before: |
            def agent(headers):
                return headers.get("User-Agent")
          after: |
            def agent(headers):
                return headers["User-Agent"]
          fixed: |
            def agent(headers):
                return headers.get("User-Agent")
        - language: rust
          before: |
            fn port(text: &str) -> u16 {
                text.parse().unwrap_or(80)
            }
          after: |
            fn port(text: &str) -> u16 {
                text.parse().unwrap()
            }
          fixed: |
            fn port(text: &str) -> u16 {
                text.parse().unwrap_or(80)
            }
        - language: java
          before: |
            class Modes {
              boolean fast(String mode) { return "fast".equals(mode); }
            }
          after: |
            class Modes {
              boolean fast(String mode) { return mode.equals("fast"); }
            }
      good:
        - language: javascript
          before: |
            function count() {
              const rows = [];
              const all = rows ?? [];
              return all.length;
            }
          after: |
            function count() {
              const rows = [];
              const all = rows;
              return all.length;
            }
        - language: javascript
          before: const rows = (result) => result.rows || [];
          after: const rows = (result) => result.rows ?? [];
