id: security/prototype-pollution
description: Deep merges and path setters refuse keys that lead to a prototype
severity: high
languages: [javascript, typescript]
# What builds a project reads only the project's own text.
paths: ['!scripts/', '!/tools/', '!/build/']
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
    - certainty: likely
      code: |
        function merge(into, from) {
          for (const name in from) {
            if (typeof from[name] === 'object') merge(into[name], from[name]);
            else into[name] = from[name];
          }
        }
    - certainty: likely
      code: |
        function put(tree, path, value) {
          const steps = path.split('.'), last = steps.pop();
          for (const step of steps) tree = tree[step] ??= {};
          tree[last] = value;
        }
    - certainty: likely
      code: app.post('/', (req, res) => { settings[req.body.group][req.body.name] = req.body.value; });
    - certainty: likely
      code: 'exports.set = (tree, path, value) => path.reduce((at, key, i) => (at[key] = i + 1 < path.length ? at[key] || {} : value), tree);'
    - certainty: likely
      code: |
        function parentOf(tree, keys) { for (const key of keys.slice(0, -1)) tree = tree[key]; return tree; }
        exports.set = (tree, keys, value) => { const parent = parentOf(tree, keys); parent[keys.at(-1)] = value; };
    - certainty: likely
      code: 'exports.put = function (store, group, key, value) { store[group][key] = value; };'
    - certainty: likely
      code: |
        exports.parse = (lines) => {
          const all = {};
          let section = all;
          for (const { heading, key, value } of lines) {
            if (heading) section = all[heading] ||= {};
            else section[key] = value;
          }
          return all;
        };
    - certainty: likely
      code: |
        function mix(into, from) { forIn(from, copy, into); }
        function copy(value, key) { if (isObject(this[key])) mix(this[key], value); else this[key] = value; }
    - certainty: likely
      code: |
        function fill(into, from) {
          for (const work = [[into, from]]; work.length > 0; ) {
            const [a, b] = work.pop();
            for (const key in b) {
              if (!Object.prototype.hasOwnProperty.call(b, key)) continue;
              if (a[key]) work.push([a[key], b[key]]);
              else Object.assign(a, { [key]: b[key] });
            }
          }
        }
    - certainty: likely
      code: 'exports.unset = (tree, steps, last) => { for (const step of steps) tree = tree[step]; delete tree[last]; };'
  good:
    - |
      const { kLevel, kOpen } = require('./symbols');
      exports.setHandler = function setHandler(value) {
        this[kLevel][kOpen] = value;
      };
    - "app.put('/', (req) => { const at = rows.findIndex((row) => row.id === req.body.id); rows[at].name = req.body.name; });"
    - 'function clone(from) { const copy = {}; for (const key in from) copy[key] = clone(from[key]); return copy; }'
    - |
      exports.parse = (rows) => {
        const all = Object.create(null);
        for (const [group, key, value] of rows) (all[group] ??= {})[key] = value;
        return all;
      };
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
