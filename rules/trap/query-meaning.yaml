id: trap/query-meaning
description: A database query asks for something other than it seems to
severity: high
languages: [python, javascript, typescript, java, kotlin, csharp, go, php, ruby]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args:
      is: $_.{filter|where|having}(...)
      source: sqlalchemy|sqlmodel|\.query\b
      argument:
        as: AT
        is:
          - kind: binary
            op: '&&|\|\|'
            left:
              left: &column
                kind: member
                object: { kind: name, name: '[A-Z][a-z]\w*' }
                name: '[a-z]\w*'
          - kind: binary
            text: '^[\w.]+ (is|in|not in) '
            left: *column
          - is: '!$COLUMN'
            $COLUMN: *column
  - tool: shape
    languages: [python]
    args: { is: 'Q(...) {&&|\|\|} Q(...)' }
    message: '`and` and `or` pick one of the two Q objects, so the other condition is lost. Use `&` or `|`'
  - tool: shape
    languages: [python]
    args:
      is: $ROW = $_.{get_or_create|update_or_create}(...)
      value: { text: \.objects\. }
      $ROW: { kind: name, later: { role: object, parent: { kind: member } } }
    message: This call returns the row and a flag, so `$ROW` is a tuple and has none of the row's fields
  - tool: shape
    args: { kind: string, text: '\b(WHERE|AND|OR)\s+[\w.]+\s*(=|!=|<>)\s*NULL\b' }
    message: In SQL a comparison with NULL is never true, so this condition matches no row. Use IS NULL or IS NOT NULL
  - tool: shape
    languages: [ruby]
    args:
      is: $_.{order|limit}(...).{find_each|find_in_batches}(...)
      callee: { object: { name: order, not: { text: \bid\b\W*(asc)?\W*$ } } }
    message: '`find_each` goes by the primary key, and ignores this order'
  - tool: shape
    languages: [ruby]
    args:
      is: $_.find_by($ID)
      $ID: [{ kind: index }, { kind: name, name: \w*id }]
      text: id\]?\)$
    message: '`find_by` takes a bare value for an SQL condition, so `$0` returns the first row for any id'
  - tool: shape
    languages: [java, kotlin]
    args:
      kind: function
      modifier: private
      annotation: { as: AT, name: Transactional|Async|Cacheable|CacheEvict }
      source: springframework
    message: Spring applies `$0` through a proxy, which never sees a call of a private method, so it has no effect
  - tool: shape
    languages: [python]
    args:
      is: or_($COLUMN != $A, $COLUMN != $B)
    message: Every value differs from $A or from $B, so `$0` leaves out no row
message: Python works out `$0` itself, so the query gets a constant and not this condition
suggestion: Write the condition with the operators that the query library provides.
wrong_if: the operands are plain values and not columns
examples:
  bad:
    - certainty: likely
      code: |-
        open_notes = session.query(Note).filter(Note.closed is None)
        import sqlalchemy
    - { certainty: likely, code: rows = Note.objects.filter(Q(open=True) or Q(owner=user)) }
    - certainty: likely
      code: |-
        def tag(name):
            row = Tag.objects.get_or_create(name=name)
            return row.id
    - language: javascript
      certainty: likely
      code: db.query('SELECT id FROM notes WHERE closed = NULL');
    - { language: ruby, certainty: likely, code: 'note = Note.find_by(params[:id])' }
    - language: java
      certainty: likely
      code: |-
        import org.springframework.transaction.annotation.Transactional;
        class A { @Transactional private void move() { debit(); credit(); } }
    - language: ruby
      certainty: likely
      code: Note.order(:title).find_each { |note| show(note) }
    - certainty: likely
      code: rows = query.filter(or_(Post.state != 'hidden', Post.state != 'locked'))
  good:
    - |-
      import sqlalchemy
      open_notes = session.query(Note).filter(Note.closed.is_(None), Note.owner == (user or guest))
    - { language: javascript, code: db.query('UPDATE notes SET closed = NULL WHERE id = 1'); }
