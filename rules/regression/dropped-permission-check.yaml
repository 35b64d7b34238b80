id: regression/dropped-permission-check
description: A permission check was removed
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-862]
triggers:
  - tool: dropped-permission-check
message: The permission check `$check` was removed from $function
suggestion: Restore `$check`.
wrong_if: the same check is made before this code is reached, or it is meant to be open to everyone.
examples:
  bad:
    - language: python
      certainty: likely
      before: |
        @login_required
        def export(request):
            return dump(request)
      after: |
        def export(request):
            return dump(request)
    - language: javascript
      certainty: likely
      before: "router.delete('/users/:id', requireAdmin, removeUser);"
      after: "router.delete('/users/:id', removeUser);"
    - language: go
      certainty: likely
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
      certainty: likely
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
    - language: java
      before: |
        class Reports {
          @RolesAllowed("admin")
          String export() { return dump(); }
        }
      after: |
        @RolesAllowed("admin")
        class Reports {
          String export() { return dump(); }
        }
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
