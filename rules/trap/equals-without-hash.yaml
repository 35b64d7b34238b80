id: trap/equals-without-hash
description: A class defines equality and no hash code
severity: medium
languages: [java]
max_per_file: 3
triggers:
  - tool: shape
    args:
      kind: function
      name: equals
      parameter: { child: { kind: type, literal: Object } }
      body: $_
      parent: { parent: { kind: class, not: [{ base: $_ }, { text: hashCode|HashCode|@Data }] } }
message: This class has `equals` and no `hashCode`, so a HashMap or a HashSet does not find an equal object
suggestion: Define `hashCode` from the same fields.
wrong_if: its objects are never keys or members of a set
examples:
  bad:
    - certainty: likely
      code: class A { public boolean equals(Object other) { return id == ((A) other).id; } }
  good:
    - class A { public boolean equals(Object other) { return id == ((A) other).id; } public int hashCode() { return id; } }
