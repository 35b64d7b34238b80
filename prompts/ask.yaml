# `ocr ask`. Raise the version with any change.
version: 1
templates:
  material: |
    Here is a code change.
    ```diff
    {{diff}}
    ```
  omitted: |
    It also changes these files, not shown in full: {{files}}
  question: |-
    {{question}}
    Answer briefly, from the change alone.
