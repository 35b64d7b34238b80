id: correctness/syntax-error
description: A file that parsed before the change still parses
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, json, yaml, workflow]
triggers:
  - tool: syntax-error
message: 'This file no longer parses: $problem'
suggestion: Mend the syntax at this edit or just before it.
wrong_if: The file is a template or a sample that is never run or loaded as it stands.
examples:
  bad:
    - { certainty: likely, language: python, before: 'total = round(net)', after: 'total = round(net, 2))' }
    - { certainty: likely, language: python, before: "if a:\n    b()\n", after: "if a and c\n    b()\n", line: 1 }
    - language: java
      certainty: likely
      before: "class A {\n  void f() {\n    if (a) {\n      b();\n    }\n  }\n}\n"
      after: "class A {\n  void f() {\n    if (a) {\n      b();\n  }\n}\n"
      line: 5
    - { certainty: likely, language: json, before: '{ "a": 1 }', after: '{ "a": 1 "b": 2 }' }
    - { certainty: likely, language: yaml, before: "a:\n  b: 1\n", after: "a:\n  b: 1\n c: 2\n", line: 3 }
  good:
    # Syntax that the parser has yet to learn.
    - { language: java, before: 'class A {}', after: 'class A { void f() { a = b |> c(d); } }' }
    - { language: javascript, before: 'a = 1;', after: 'a = <p>1) first</p>;' }
    - { language: json, before: '{ "a": 1 }', after: "{\n  // Why.\n  \"a\": 1,\n}" }
    - { language: yaml, before: 'a: 1', after: "{{- if .b }}\na: 1\n{{- end }}" }
