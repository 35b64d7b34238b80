id: trap/context-manager-cleanup
description: A context manager does not clean up when its body raises
severity: medium
languages: [python]
max_per_file: 3
triggers:
  - tool: shape
    args:
      kind: function
      annotation: { text: contextmanager$ }
      body:
        child:
          kind: yield
          as: AT
          next:
            has:
              - kind: call
                name: close|release|unlink|remove|rmtree|chdir|reset|stop|unlock|rollback
message: When the body of the `with` raises, the code after this `yield` never runs, so nothing is cleaned up
suggestion: Put the `yield` in a `try`, and the clean-up in its `finally`.
wrong_if: the clean-up is wanted only on success
examples:
  bad:
    - certainty: likely
      code: |-
        @contextmanager
        def opened():
            link = connect()
            yield link
            link.close()
  good:
    - |-
      @contextmanager
      def opened():
          link = connect()
          try:
              yield link
          finally:
              link.close()
