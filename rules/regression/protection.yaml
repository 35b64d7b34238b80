version: 1
definitions:
  - &every [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: regression/dropped-escape
    description: A value that was escaped or sanitised is not used raw
    severity: high
    languages: *every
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
          before: const row = (name) => `<td>${escapeHtml(name)}</td>`;
          after: const row = (name) => `<td>${name}</td>`;
          fixed: const row = (name) => `<td>${escapeHtml(name)}</td>`;
        - language: php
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

  - id: regression/dropped-permission-check
    description: Code keeps the check of who may run it
    severity: high
    languages: *every
    cwe: [CWE-862]
    triggers:
      - tool: dropped-permission-check
    message: The permission check `$check` was removed from $function
    suggestion: Restore `$check`.
    wrong_if: the same check is made before this code is reached, or it is meant to be open to everyone.
    examples:
      bad:
        - language: python
          before: |
            @login_required
            def export(request):
                return dump(request)
          after: |
            def export(request):
                return dump(request)
        - language: javascript
          before: "router.delete('/users/:id', requireAdmin, removeUser);"
          after: "router.delete('/users/:id', removeUser);"
        - language: go
          before: |
            func remove(user *User, id int) error {
              if !user.IsAdmin() {
                return ErrForbidden
              }
              return store.Remove(id)
            }
          after: |
            func remove(user *User, id int) error {
              return store.Remove(id)
            }
        - language: java
          before: |
            class Users {
              @PreAuthorize("hasRole('ADMIN')")
              void remove(long id) { store.remove(id); }
            }
          after: |
            class Users {
              void remove(long id) { store.remove(id); }
            }
      good:
        - language: python
          before: |
            @login_required
            def export(request):
                return dump(request)
          after: |
            @permission_required("export")
            def export(request):
                return dump(request)
        - language: javascript
          before: |
            router.get('/users', listUsers);
            router.delete('/users/:id', requireAdmin, removeUser);
          after: router.get('/users', listUsers);
