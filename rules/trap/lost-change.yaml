id: trap/lost-change
description: A change is made to a copy, and the original stays as it was
severity: high
languages: [go, python, csharp, kotlin]
max_per_file: 3
triggers:
  - tool: shape
    languages: [go]
    args:
      is: $ITEM.{.*} = $_
      $ITEM:
        kind: name
        definition:
          kind: loop
          value:
            kind: name
            definition: { child: { kind: type, literal: '\[\](\w+\.)?[A-Z]\w*' } }
        not: { later: { not: &written { parent: { kind: member, fact: written } } } }
  - tool: shape
    languages: [go]
    args:
      is: $ITEM.{.*} {[-+]?=} $_
      function: { object: { child: { kind: type, literal: \w+ } } }
      $ITEM:
        kind: name
        definition: { role: object }
        not: { later: { not: *written } }
    message: The receiver `$ITEM` is a copy, so the caller never sees `$0`. Use a pointer receiver
  - tool: shape
    languages: [go]
    args: { is: '$_.Query().{Set|Add|Del}(...)', fact: discarded }
    message: '`Query()` returns a copy, so `$0` does not change the URL'
  - tool: shape
    languages: [python]
    args:
      is: $ROWS.{filter|exclude|order_by|annotate|select_related|where|limit|offset|filter_by}(...)
      fact: discarded
      $ROWS: { kind: name, name: qs|query(set)?|stmt|statement|\w+_(qs|query) }
      not: { fact: caught }
      source: django|sqlalchemy|sqlmodel|\.objects\.
    message: '`$0` returns a new query and leaves `$ROWS` as it is, so the condition is lost'
  - tool: shape
    languages: [csharp]
    args:
      is: $_.{Where|OrderBy|OrderByDescending|Select|Distinct|Skip|Take|Concat}(...)
      fact: discarded
      argument: { kind: function }
      callee: { object: [{ sort: list }, { type: I(Enumerable|Queryable)<.*> }, { name: query }] }
    message: '`$0` returns a new sequence and runs nothing, so it has no effect'
  - tool: shape
    languages: [kotlin]
    args:
      is: $_.{copy|plus|minus|filter|sortedBy|distinct}(...)
      fact: discarded
      not:
        - { name: copy, not: { argument: { kind: pair } } }
        - { callee: { object: { name: '[A-Z]\w*' } } }
        - { name: filter, not: { argument: { kind: function } } }
    message: '`$0` returns a new value and changes nothing, so it has no effect'
message: '`$ITEM` is a copy of the element, so `$0` changes nothing in the collection'
suggestion: Change the original, through its index or a pointer.
wrong_if: the value is a pointer, or only the copy is meant to change
examples:
  bad:
    - language: kotlin
      certainty: likely
      code: |-
        fun rename(user: User) {
          user.copy(name = "a")
          save(user)
        }
    - certainty: likely
      code: |-
        func reset(users []User) {
          for _, user := range users {
            user.Score = 0
          }
        }
    - certainty: likely
      code: |-
        func (c Counter) Add(n int) {
          c.total += n
        }
    - certainty: likely
      code: |-
        func run() {
          req.URL.Query().Set("page", page)
        }
    - language: python
      certainty: likely
      code: |-
        def notes(team):
            query = Note.objects.all()
            query.filter(team=team)
            return query
    - language: csharp
      certainty: likely
      code: |-
        using System.Linq;
        class A { void F(List<Row> rows) { rows.OrderBy(row => row.Name); } }
  good:
    - |-
      func reset(users []*User) {
        for _, user := range users {
          user.Score = 0
        }
      }
    - |-
      func (c Counter) With(n int) Counter {
        c.total = n
        return c
      }
    - language: csharp
      code: |
        class Posts {
          IQueryable<Post> With(IQueryable<Post> query, State state) => state switch {
            State.Draft => query.Where(post => post.IsDraft),
            _ => query,
          };
        }
