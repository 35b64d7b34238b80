id: correctness/unfilled-collection
description: A collection is read, and nothing ever adds to it
severity: medium
languages: [javascript, typescript, python, java, go, kotlin, csharp, php, ruby]
cwe: [CWE-1164]
triggers:
  - tool: unfilled-collection
message: Nothing ever adds to `$collection` (line $line), so it is always empty here
suggestion: Add to `$collection` where its items are made, or remove it.
wrong_if: it is meant to stay empty.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def unique(names):
            seen = set()
            for name in names:
                if name not in seen:
                    yield name
  good:
    - language: python
      code: |
        def unique(names):
            seen = set()
            for name in names:
                if name not in seen:
                    seen.add(name)
                    yield name
    - language: javascript
      code: |
        function count(tree) {
          const found = [];
          collect(tree, found);
          return found.length;
        }
