id: regression/removed-condition
description: A test for a closed resource or an overflow was removed
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-754]
triggers:
  - tool: removed-condition
message: The check `$check` was removed, so this code now also runs in the case that it ruled out
suggestion: Restore the test, or say in a comment why that case cannot happen.
wrong_if: that case cannot happen, or is harmless.
examples:
  bad:
    - language: javascript
      certainty: likely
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
      certainty: likely
      before: |
        def finish(future, value):
            if future and not future.cancelled():
                future.set_result(value)
      after: |
        def finish(future, value):
            if future:
                future.set_result(value)
    - language: c
      certainty: likely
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
