id: convention/missing-guard
description: A route lacks the guard that the routes beside it have
severity: high
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust]
cwe: [CWE-862]
triggers:
  - tool: missing-guard
message: '$count $siblings use $guard ($place), but `$route` does not'
suggestion: Add $guard, or say in a comment why this route needs none.
wrong_if: it is meant to be open, or is guarded where its router is mounted.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        router.get('/users', requireAdmin, users.list);
        router.post('/users', requireAdmin, users.create);
        router.delete('/users/:id', users.remove);
    - language: javascript
      certainty: likely
      code: |
        router.get('/a', gate, first);
        router.get('/b', gate, second);
        router.get('/c', gate, third);
        router.get('/d', fourth);
    - language: python
      certainty: likely
      code: |
        @app.get("/files")
        def index(): return store.all()
        @app.put("/files/<file_id>")
        def save(file_id):
            if not owns(current_user, file_id): abort(403)
            return store.save(file_id)
        @app.post("/files/<file_id>/copy")
        def copy(file_id):
            if not owns(current_user, file_id): abort(403)
            return store.copy(file_id)
        @app.delete("/files/<file_id>")
        def remove(file_id): return store.remove(file_id)
    - language: java
      certainty: likely
      code: |
        class Users {
          @PreAuthorize("hasRole('ADMIN')") @GetMapping("/users") List<User> all() { return users.all(); }
          @PreAuthorize("hasRole('ADMIN')") @PostMapping("/users") void add(User user) { users.add(user); }
          @DeleteMapping("/users/{id}") void remove(long id) { users.remove(id); }
        }
    - language: ruby
      certainty: likely
      code: |
        class NotesController < ApplicationController
          before_action :require_owner, only: [:update, :destroy]
          def update; end
          def destroy; end
          def archive; end
        end
    - language: go
      certainty: likely
      code: |
        func (h *handler) add(w http.ResponseWriter, r *http.Request) {
          if !isAdmin(r) { forbid(w); return }
          h.store.Add(r)
        }
        func (h *handler) edit(w http.ResponseWriter, r *http.Request) {
          if !isAdmin(r) { forbid(w); return }
          h.store.Edit(r)
        }
        func (h *handler) remove(w http.ResponseWriter, r *http.Request) {
          h.store.Remove(r)
        }
    - path: app/api/export/route.ts
      certainty: likely
      files:
        app/api/a/route.ts: export const GET = withAuth(() => a()); export const POST = withAuth(() => a());
        app/api/b/route.ts: export const GET = withAuth(() => b()); export const POST = withAuth(() => b());
        app/api/c/route.ts: export const GET = withAuth(() => c());
      code: export async function GET() { return dump(); }
  good:
    - language: javascript
      code: |
        router.get('/notes', requireUser, list);
        router.get('/tags', requireUser, tags);
        router.post('/notes', requireUser, add);
        router.get('/config', settings);
    - language: ruby
      code: |
        class RolesController < ApplicationController
          before_action :set_role, only: [:update, :destroy]
          def update; end
          def destroy; end
          def create; end
        end
    - language: csharp
      code: |
        class Notes : ControllerBase {
          [HttpGet("list")] public int List() => 1;
          [Authorize, HttpPost("save")] public int Save() => 1;
          [Authorize, HttpPost("remove")] public int Remove() => 1;
          [HttpPost("form")] public int GetForm(Note draft) => 1;
        }
    - language: javascript
      code: |
        router.get('/subscribers', requireUser, list);
        router.delete('/subscribers/:id', requireUser, remove);
        router.post('/subscribers', join);
    - language: python
      code: |
        def own_files(): return store.list(owner=current_user)
        @app.put("/files/<file_id>")
        def save(file_id):
            if not owns(current_user, file_id): abort(403)
        @app.post("/files/<file_id>/copy")
        def copy(file_id):
            if not owns(current_user, file_id): abort(403)
        @app.delete("/files/<file_id>")
        def remove(file_id): return own_files().remove(file_id)
    - path: app/controllers/groups_controller.rb
      code: |
        class GroupsController < ApplicationController
          before_action :require_admin, :except => [:show]
          def index; end
          def show; end
          def edit; end
          def update; end
          def destroy; end
        end
    - path: routes/auth.js
      code: |
        router.post('/session/renew', requireUser, renew);
        router.post('/session/devices', requireUser, trust);
        router.delete('/session', requireUser, end);
        router.post('/free-name', isNameFree);
    - language: javascript
      code: |
        router.get('/users', requireUser, users.list);
        router.get('/teams', requireUser, teams.list);
        router.post('/teams', requireUser, teams.create);
        router.get('/language/detect', detect);
    - language: javascript
      code: |
        router.post('/login', users.login);
        router.get('/health', health);
        router.get('/users', requireUser, users.list);
        router.post('/users', requireUser, users.create);
        router.delete('/users/:id', requireAdmin, users.remove);
    - language: javascript
      code: |
        router.get('/posts', posts.list);
        router.post('/posts', requireUser, posts.create);
        router.delete('/posts/:id', requireUser, posts.remove);
    - language: python
      code: |
        @app.put("/files/<file_id>")
        def save(file_id):
            if not owns(current_user, file_id): abort(403)
        @app.post("/files/<file_id>/copy")
        def copy(file_id):
            if not owns(current_user, file_id): abort(403)
        @app.delete("/files/<file_id>")
        def remove(file_id): return store.remove(file_id, owner=current_user)
    - language: csharp
      code: |
        class Notes : ControllerBase {
          [Authorize, HttpGet("a")] public int A() => 1;
          [Authorize, HttpGet("b")] public int B() => 1;
          [AllowAnonymous, HttpGet("c")] public int C() => 1;
        }
