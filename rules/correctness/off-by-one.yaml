id: correctness/off-by-one
description: An index can equal the size of what it indexes
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-193, CWE-125]
triggers:
  - tool: off-by-one
message: '`$access` $problem'
suggestion: 'Correct the test or the index: the last index is the size minus one.'
wrong_if: the collection has an element at its own size.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        function sum(items) {
          for (let i = 0; i <= items.length; i++) add(items[i]);
        }
    - language: java
      certainty: likely
      code: |
        class Rows {
          Row last() { return rows.get(rows.size()); }
        }
    - language: go
      certainty: likely
      code: |
        func at(items []int, i int) int {
          if i > len(items) {
            return 0
          }
          return items[i]
        }
    - language: python
      certainty: likely
      code: |
        def show(items):
            for i in range(len(items) + 1):
                print(items[i])
    - language: kotlin
      certainty: likely
      code: |
        fun show(items: List<Int>) {
          for (i in 0..items.size) println(items[i])
        }
    - language: c
      certainty: likely
      code: |
        void clear(void) {
          int slots[8];
          for (int i = 0; i <= 8; i++) slots[i] = 0;
        }
    - language: python
      certainty: likely
      code: |
        def first(rows):
            if not rows:
                return rows[0]
    - language: java
      certainty: likely
      code: |
        class Steps {
          void show(int[] at) { for (int i = 0; i < at.length; i++) print(at[i + 1] - at[i]); }
        }
  good:
    - language: javascript
      code: |
        function sum(items) {
          for (let i = 1; i <= items.length; i++) add(items[i - 1]);
          items[items.length] = 0;
        }
    - language: go
      code: |
        func tails(text string) {
          for i := 0; i <= len(text); i++ {
            use(text[i:])
          }
        }
    - language: python
      code: |
        def first(rows):
            if not rows:
                rows.append(0)
                return rows[0]
