id: convention/missing-tenant-filter
description: A query lacks the filter by owner that the others on its table have
severity: high
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust]
cwe: [CWE-639]
triggers:
  - tool: missing-tenant-filter
message: '$count queries of `$table` here filter by `$column` ($place), but this one takes any row by its id'
suggestion: Filter by `$column` too.
wrong_if: the caller has checked who owns the row, or the id never comes from a user.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        const list = (teamId) => db.note.findMany({ where: { teamId } });
        const read = (id, teamId) => db.note.findFirst({ where: { id, teamId } });
        const save = (id, teamId, data) => db.note.update({ where: { id, teamId }, data });
        const remove = (id) => db.note.delete({ where: { id } });
        app.delete('/notes/:id', (req, res) => remove(req.params.id));
    - language: javascript
      certainty: suspected
      code: |
        const list = (teamId) => db.note.findMany({ where: { teamId } });
        const read = (id, teamId) => db.note.findFirst({ where: { id, teamId } });
        const save = (id, teamId, data) => db.note.update({ where: { id, teamId }, data });
        const remove = (id) => db.note.delete({ where: { id } });
        const expire = (notes) => notes.map((note) => remove(note.id));
    - language: javascript
      certainty: likely
      code: |
        const list = (teamId) => db.note.findMany({ where: { teamId } });
        const read = (id, teamId) => db.note.findFirst({ where: { id, teamId } });
        const save = (id, teamId, data) => db.note.update({ where: { id, teamId }, data });
        const remove = (id) => db.note.delete({ where: { id } });
    - language: go
      certainty: likely
      code: |
        func list(org int) { db.Query("SELECT * FROM files WHERE org_id = $1", org) }
        func read(id, org int) { db.Query("SELECT * FROM files WHERE id = $1 AND org_id = $2", id, org) }
        func hide(id, org int) { db.Exec("UPDATE files SET hidden = true WHERE id = $1 AND org_id = $2", id, org) }
        func remove(id, org int) { db.Exec("DELETE FROM files WHERE id = $1", id) }
    - language: python
      certainty: likely
      code: |
        def index(request): return Note.objects.filter(owner=request.user)
        def show(request, pk): return get_object_or_404(Note, pk=pk, owner=request.user)
        def pin(request, pk): Note.objects.filter(pk=pk, owner=request.user).update(pinned=True)
        def remove(request, pk): Note.objects.get(pk=pk).delete()
  good:
    - language: javascript
      code: |
        const list = (teamId) => db.note.findMany({ where: { teamId } });
        const read = (id, teamId) => db.note.findFirst({ where: { id, teamId } });
        const save = (id, teamId, data) => db.note.update({ where: { id, teamId }, data });
        async function remove(id, teamId) {
          const note = await db.note.findUnique({ where: { id } });
          if (note.teamId !== teamId) throw new Error('Not yours');
        }
    - language: javascript
      code: |
        const list = (teamId) => db.note.findMany({ where: { teamId } });
        const read = (id, teamId) => db.note.findFirst({ where: { id, teamId } });
        const save = (id, teamId, data) => db.note.update({ where: { id, teamId }, data });
        const shared = (id, token) => db.note.findFirst({ where: { id, token } });
