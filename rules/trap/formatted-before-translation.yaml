id: trap/formatted-before-translation
description: A text is filled in before its translation is looked up
severity: medium
languages: [python]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: '{_|u?gettext(_lazy)?}($TEXT)'
      $TEXT:
        - { kind: string, child: $_ }
        - { is: [$FORMAT % $_, $FORMAT.format(...)], $FORMAT: { kind: string } }
message: The text is filled in before it is looked up, so no translation is ever found
suggestion: Translate the text with its placeholders, and fill in the result.
wrong_if: the catalogue holds every text that this can give
examples:
  bad:
    - { certainty: likely, code: "label = _(f'Hello {name}')" }
  good:
    - label = _('Hello %s') % name
