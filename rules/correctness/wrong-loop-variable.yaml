id: correctness/wrong-loop-variable
description: A loop uses another loop's variable, or does not move towards its end
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-835]
triggers:
  - tool: wrong-loop-variable
message: '$slip'
suggestion: Use the loop's own variable, and move it towards the limit.
wrong_if: every round is meant to work on the same value.
examples:
  bad:
    - language: java
      certainty: likely
      code: |
        class Grid {
          void clear(int[][] cells) {
            for (int row = 0; row < 8; row++)
              for (int column = 0; column < 8; row++) cells[row][column] = 0;
          }
        }
    - language: python
      certainty: likely
      code: |
        def notify(owners, guests):
            for owner in owners:
                send(owner)
            for guest in guests:
                send(owner)
    - language: javascript
      certainty: likely
      code: |
        function closeAll(sockets) {
          for (const socket of sockets) close(sockets);
        }
    - language: javascript
      certainty: likely
      code: |
        function last(items) {
          for (let at = items.length - 1; at >= 0; at++) show(items[at]);
        }
    - language: python
      certainty: likely
      code: |
        def count(limit):
            at = 0
            while at < limit:
                print(at)
  good:
    - language: python
      code: |
        def pair(rows, columns):
            for row in rows:
                if row.active:
                    break
            for column in columns:
                show(row, column)
    - language: javascript
      code: |
        function drain(queue) {
          while (queue.length > 0) run(queue.pop());
        }
    - language: c
      code: |
        void words(char *text) {
          char *at, *start;
          for (at = text; *at; at++) {
            for (start = at; *at > 32; at++) show(start);
          }
        }
    - language: javascript
      code: |
        function days(day, end) {
          while (day < end) day.setDate(day.getDate() + 1);
        }
