id: regression/dropped-escape
description: A value is no longer escaped or sanitised
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-116]
max_per_file: 3
triggers:
  - tool: dropped-escape
message: '`$value` no longer goes through `$escape`'
suggestion: Pass `$value` through `$escape` again.
wrong_if: '`$value` is escaped somewhere else, or never holds outside text.'
examples:
  bad:
    - language: javascript
      certainty: likely
      before: const row = (name) => `<td>${escapeHtml(name)}</td>`;
      after: const row = (name) => `<td>${name}</td>`;
      fixed: const row = (name) => `<td>${escapeHtml(name)}</td>`;
    - language: php
      certainty: likely
      before: |
        function greet($name) {
          echo htmlspecialchars($name);
        }
      after: |
        function greet($name) {
          echo $name;
        }
      fixed: |
        function greet($name) {
          echo htmlspecialchars($name);
        }
    - language: python
      certainty: likely
      before: |
        def save(upload, name):
            name = secure_filename(name)
            upload.save(name)
      after: |
        def save(upload, name):
            upload.save(name)
  good:
    - language: javascript
      before: const row = (name) => `<td>${escapeHtml(name)}</td>`;
      after: const row = (name) => `<td>${sanitize(name)}</td>`;
