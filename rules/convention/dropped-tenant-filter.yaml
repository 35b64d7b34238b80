id: convention/dropped-tenant-filter
description: A query lost its filter by owner
severity: high
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust]
cwe: [CWE-639]
triggers:
  - tool: dropped-tenant-filter
message: This query of `$table` no longer filters by `$column`, so it also reaches other owners' rows
suggestion: Restore the filter by `$column`.
wrong_if: the owner is now checked before this code is reached, or the rows are meant to be shared.
examples:
  bad:
    - language: javascript
      certainty: likely
      before: |
        const read = (id, orgId) => File.findOne({ _id: id, orgId });
      after: |
        const read = (id, orgId) => File.findOne({ _id: id });
    - language: python
      certainty: likely
      before: |
        def remove(file_id, user_id):
            db.execute("DELETE FROM files WHERE id = %(id)s AND user_id = %(user)s", locals())
      after: |
        def remove(file_id, user_id):
            db.execute("DELETE FROM files WHERE id = %(id)s", locals())
    - language: ruby
      certainty: likely
      before: |
        def open_orders(account)
          Order.where(account_id: account.id, open: true)
        end
      after: |
        def open_orders(account)
          Order.where(open: true)
        end
    - language: typescript
      certainty: likely
      before: |
        router.delete('/tags/:id', async (req, res) => {
          await db.delete(tags).where(and(eq(tags.id, req.params.id), eq(tags.userId, req.user.id)));
        });
      after: |
        router.delete('/tags/:id', async (req, res) => {
          await db.delete(tags).where(eq(tags.id, req.params.id));
        });
    - language: go
      certainty: likely
      before: |
        func (s *Store) Hide(id, userID int) {
          query := `
            UPDATE entries SET hidden = true
            WHERE id = $1 AND user_id = $2
          `
          s.db.Exec(query, id)
        }
      after: |
        func (s *Store) Hide(id, userID int) {
          query := `
            UPDATE entries SET hidden = true
            WHERE id = $1
          `
          s.db.Exec(query, id)
        }
    - language: python
      certainty: likely
      before: |
        def show(file_id, user):
            return session.query(File).filter(File.id == file_id, File.owner_id == user.id).one()
      after: |
        def show(file_id, user):
            return session.query(File).filter(File.id == file_id).one()
    - language: php
      certainty: likely
      before: |
        function show($id, $team) {
          return File::where('id', $id)->where('team_id', $team)->first();
        }
      after: |
        function show($id, $team) {
          return File::where('id', $id)->first();
        }
  good:
    - language: javascript
      before: |
        const read = (id, orgId) => File.findOne({ _id: id, orgId });
      after: |
        const read = (id, teamId) => File.findOne({ _id: id, teamId });
    - language: javascript
      before: |
        async function read(id, orgId) {
          return File.findOne({ _id: id, orgId });
        }
      after: |
        async function read(id, orgId) {
          const file = await File.findOne({ _id: id });
          return file.orgId === orgId ? file : null;
        }
