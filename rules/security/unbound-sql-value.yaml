id: security/unbound-sql-value
description: Values are bound to SQL, not put between its quotes
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
paths: ['!migrations/', '!migrate/', '!/scripts/', '!/tools/']
cwe: [CWE-89]
max_per_file: 3
triggers:
  - flow: { sources: [unknown], sinks: [sql, statement] }
message: '`$source` is put between quotes in SQL without escaping, so a quote in it ends the value and the rest runs as SQL'
suggestion: Put a placeholder in the statement, and pass the value beside it.
wrong_if: The value can never hold a quote.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def purge(db):
            for row in db.rows():
                db.execute("DELETE FROM notes WHERE author = '%s'" % row.author)
  good:
    - language: python
      code: |
        def purge(db):
            for author in ['root', 'guest']:
                db.execute("DELETE FROM notes WHERE author = '%s'" % author)
    - language: python
      code: |
        def purge(db):
            for row in db.rows():
                db.execute("DELETE FROM notes WHERE owner = '%s'" % row.owner_id)
