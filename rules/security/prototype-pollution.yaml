id: security/prototype-pollution
description: Deep merges and path setters refuse keys that lead to a prototype
severity: high
languages: [javascript, typescript]
cwe: [CWE-1321]
max_per_file: 5
triggers:
  - tool: polluting-write
    where: { guard: none }
message: $function writes `$write` after following computed keys, so a key of __proto__ changes every object
suggestion: Skip the keys __proto__, constructor and prototype, or use a Map.
wrong_if: '`$key` never comes from outside the program'
examples:
  bad:
    - |
      function merge(into, from) {
        for (const name in from) {
          if (typeof from[name] === 'object') merge(into[name], from[name]);
          else into[name] = from[name];
        }
      }
    - |
      function put(tree, path, value) {
        const steps = path.split('.'), last = steps.pop();
        for (const step of steps) tree = tree[step] ??= {};
        tree[last] = value;
      }
    - app.post('/', (req, res) => { settings[req.body.group][req.body.name] = req.body.value; });
  good:
    - function copy(into, from) { for (const name in from) into[name] = from[name]; }
    - |
      const UNSAFE = new Set(['__proto__', 'constructor', 'prototype']);
      function merge(into, from) {
        for (const name in from) {
          if (UNSAFE.has(name)) continue;
          if (typeof from[name] === 'object') merge(into[name], from[name]);
          else into[name] = from[name];
        }
      }
