# Says what a change does. Raise the version with any change.
version: 3
templates:
  material: |
    Excerpts from a git diff:
    ```diff
    {{diff}}
    ```
  others: |
    Also changed: {{files}}
  # A small model picks the wrong verb more often than the wrong subject, so code picks the verb.
  short: |-

    In one short sentence of at most 12 words, {{kind}}. Give no details and no reasons.
  added: name the main thing that this change adds. Start with "Adds"
  removed: name the main thing that this change removes. Start with "Removes"
  mixed: name the part of the program that this change is about. Start with "Updates the"
  long: |-

    In one or two plain sentences, say what this change does. Start with a verb. State only what the excerpts show, and guess no motive.
  language: ' Write in {{language}}.'
