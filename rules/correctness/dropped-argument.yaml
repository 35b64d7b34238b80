id: correctness/dropped-argument
description: A function calls itself without an optional argument that it was given
severity: medium
languages: [javascript, typescript, python, kotlin, cpp, csharp, php, ruby]
cwe: [CWE-628]
max_per_file: 2
triggers:
  - tool: dropped-argument
message: "`$function` calls itself without `$parameter`, so the inner call gets the default and not the caller's value"
suggestion: Pass it on.
wrong_if: the value is meant for the outermost call alone.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def copy(folder, skip=None):
            for entry in folder:
                if entry.is_dir():
                    copy(entry)
                elif entry.suffix != skip:
                    save(entry)
    - language: php
      certainty: likely
      code: |
        function rows($table, $limit = 0) {
          $rows = query($table, $limit);
          if ($rows === false && repair($table)) {
            return rows($table);
          }
          return $rows;
        }
  good:
    - language: javascript
      code: |
        function load(url, retry = false) {
          const page = get(url);
          return !page && retry ? load(url) : page;
        }
    - language: python
      code: |
        def walk(node, depth=0):
            show(node, depth)
            for inner in node.children:
                walk(inner, depth=depth + 1)
    - language: javascript
      code: |
        function present(user, details = false) {
          return { name: user.name, mail: details && user.mail, host: user.host && present(user.host) };
        }
