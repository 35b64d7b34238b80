id: security/evaluated-value
description: Text that the program did not write itself is not run as code
severity: medium
languages: [javascript, typescript, python, php, ruby]
# What builds a project reads only the project's own text.
paths:
  ['!/scripts/', '!/script/', '!/build/', '!/tools/', '!/.github/', '!*.config.*', '!{grunt,gulp}file.*', '!setup.py']
cwe: [CWE-95, CWE-94]
max_per_file: 2
triggers:
  - flow: { sources: [unknown], sinks: [code, template] }
message: '`$sink` runs `$source` as code, and nothing shows that only the program can choose it'
suggestion: Parse the text as data, such as JSON, or look the action up in a table.
wrong_if: The text always comes from the program's own authors.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def answer(self):
            return eval(self.assistant.complete(self.question))
  good:
    - language: python
      code: |
        def settings():
            exec(open('settings.py').read())
