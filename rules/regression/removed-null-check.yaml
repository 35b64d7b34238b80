id: regression/removed-null-check
description: A null check was removed, and the value is still used
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-476]
triggers:
  - tool: removed-null-check
message: The check `$check` no longer guards `$use`, which fails when `$value` is null or missing
suggestion: Restore the check, or make sure where `$value` is set that it cannot be null or missing.
wrong_if: '`$value` can never be null or missing here, for a reason outside this function.'
examples:
  bad:
    - language: javascript
      certainty: likely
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
      certainty: likely
      before: const title = (page) => page.meta?.title;
      after: const title = (page) => page.meta.title;
      fixed: const title = (page) => page.meta?.title;
    - language: python
      certainty: likely
      before: |
        def price(prices, item):
            if item not in prices:
                return 0
            return prices[item]
      after: |
        def price(prices, item):
            return prices[item]
    - language: java
      certainty: likely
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
      certainty: likely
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
      certainty: likely
      before: 'fun size(name: String?) = name?.length'
      after: 'fun size(name: String?) = name!!.length'
    - language: rust
      certainty: likely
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
      certainty: likely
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
      certainty: likely
      before: |
        class Cart {
          int? Count(Order order) { return order?.Lines; }
        }
      after: |
        class Cart {
          int? Count(Order order) { return order.Lines; }
        }
    - language: php
      certainty: likely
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
      certainty: likely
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
