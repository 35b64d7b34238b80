# Says what a change does. Raise the version with any change.
version: 2
templates:
  material: |
    Excerpts from a code change. Lines marked - were removed, and lines marked + were added.

    {{diff}}
  others: |
    Also changed: {{files}}
  question: |-

    In {{length}}, say what this change does. Start with a verb. State only what the excerpts show, and guess no motive.
  short: one short sentence of at most 15 words
  long: one or two plain sentences
  language: ' Write in {{language}}.'
