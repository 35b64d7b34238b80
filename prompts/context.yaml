# More than the change itself, where the policy asks for it. Raise the version with any change.
version: 1
templates:
  function: |
    The whole function is now:
    ```
    {{text}}
    ```
  structure: |
    In this file: {{text}}.
  definitions: |
    It uses:
    ```
    {{text}}
    ```
  callers: |
    It is called by:
    ```
    {{text}}
    ```
  choose: |-
    Which look-up would help most to answer this: "{{question}}"
    Reply in JSON. "call": one of {{calls}}.
  result: |
    {{call}} gave:
    ```
    {{text}}
    ```
