id: security/partial-prototype-guard
description: A guard against prototype pollution covers constructor.prototype too
severity: medium
languages: [javascript, typescript]
cwe: [CWE-1321]
triggers:
  - tool: polluting-write
    where: { guard: partial }
message: $function refuses __proto__, but `$write` can still reach a prototype through constructor.prototype
suggestion: Skip the keys constructor and prototype too.
wrong_if: $function never steps into a function's properties
examples:
  bad:
    - certainty: likely
      code: |
        function put(tree, steps, last, value) {
          if (steps.includes('__proto__')) return;
          for (const step of steps) tree = tree[step];
          tree[last] = value;
        }
  good:
    - |
      function put(tree, steps, last, value) {
        if (steps.includes('__proto__') || steps.includes('constructor')) return;
        for (const step of steps) tree = tree[step];
        tree[last] = value;
      }
