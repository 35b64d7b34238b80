id: correctness/conflict-marker
description: A merge conflict is committed unresolved
severity: high
roles: [source, test, docs, generated]
in: anywhere
triggers:
  - pattern: '^<{7} \S'
actions:
  - { pattern: '^={7}$', within: file }
unless:
  # A page or a test about conflicts shows some.
  - { pattern: '(?i)conflict marker|merge conflict', within: file }
message: A merge conflict starts here, and both of its sides are still in the file
suggestion: Keep the right lines, and delete the three markers.
wrong_if: the file is a sample of a conflict
examples:
  bad:
    - {
        language: python,
        certainty: proved,
        code: "a = 1\n<<<<<<< HEAD\nb = 2\n=======\nb = 3\n>>>>>>> topic\n",
        line: 2,
      }
  good: ["Title\n=======\n"]
