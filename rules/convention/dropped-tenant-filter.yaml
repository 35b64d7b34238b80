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
