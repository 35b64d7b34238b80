id: correctness/endless-recursion
description: A function calls itself with no way to stop
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-674]
triggers:
  - tool: endless-recursion
message: '`$use` runs `$function` itself again with no way to stop, so the stack overflows'
suggestion: Call the wrapped object or the base class, or use the backing field.
wrong_if: the name means another function here.
examples:
  bad:
    - language: go
      certainty: likely
      code: |
        func (c *Cache) Close() error {
          return c.Close()
        }
    - language: python
      certainty: likely
      code: |
        class User:
            @property
            def name(self):
                return self.name
    - language: javascript
      certainty: likely
      code: |
        class User {
          set name(value) {
            this.name = value;
          }
        }
    - language: go
      certainty: likely
      code: |
        func (t *Tx) Begin(ctx Context) error {
          if t.closed {
            return ErrClosed
          }
          return t.Begin(ctx)
        }
  good:
    - language: python
      code: |
        def depth(node):
            if not node:
                return 0
            return 1 + depth(node.parent)
    - language: java
      code: |
        class Log extends Base {
          void write(int code) { write("code " + code); }
        }
    - language: c
      code: |
        void clear(struct list *all) {
          struct item *item;
          LIST_FOREACH(item, all, entry) {
            clear(&item->children);
          }
        }
    - language: rust
      code: |
        impl Column {
            fn format(&self, item: &Item) -> Cell {
                (self.format)(item)
            }
        }
