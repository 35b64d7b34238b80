# Settles a rule's suspicion, or answers its `ask:`. Raise the version with any change.
version: 1
templates:
  material: |
    Read this code.
    ```
    {{code}}
    ```
  removed: |
    The change removed:
    ```
    {{code}}
    ```
  focus: |
    Consider this line: {{line}}
  verdict: '{{question}} Answer Yes or No.'
