id: performance/query-for-each-row
description: A loop over the rows of one query runs another query for each row
severity: medium
languages: [python, javascript, typescript, java, kotlin, csharp, php, ruby, go]
# Nobody waits for a batch job.
paths: ['!scripts/', '!tasks/', '!tasks.py', '!*.rake', '!commands/', '!Commands/', '!*migrat*', '!seed*']
cwe: CWE-1050
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: &read
        kind: call
        name: get|first|count|exists|filter|filter_by|find\w*|Find\w*|First\w*|Single\w*|where|one\w*|scalar\w*|[qQ]uery(Row)?(Context)?|execute|select\w*|get(By|One)\w*
        text: ^[^;]*(\.objects\.|\.query[.(]|[rR]epo(sitory)?\.|[dD]ao\.|[mM]apper\.select|\b(prisma|db|_?context|_?db[cC]ontext)\.\w+\.([fF]ind|count|First|Single)|^[A-Z]\w+(\.|::)(find(_by|One|ById|ByPk|All)?|where)\(|["'`]\s*(SELECT|select) )
      loop:
        is:
          - { kind: loop, target: { has: { kind: name, as: ROW } }, value: $ROWS }
          - { kind: call, callee: { object: $ROWS }, argument: { parameter: { use: $ROW } } }
        $ROWS:
          origin:
            has:
              - *read
              - $_.{all|fetchall|findMany|findAll}(...)
        as: LOOP
      argument: { has: $ROW }
      not:
        - { parent: { role: callee, name: update|delete|update_all|delete_all } }
        - { text: (?i)create|for_?update }
        - &writes
          $LOOP:
            contains:
              kind: call
              name: (?i)save\w*|update\w*|delete\w*|create\w*|insert\w*|upsert|destroy
  - tool: shape
    languages: [python]
    args:
      is: $ROW.{\w+}.{all|filter|count|exists|first|last}(...)
      $ROW:
        kind: name
        definition:
          kind: loop
          as: LOOP
          value: { as: ROWS, origin: { text: \.objects\., not: { text: prefetch } } }
      loop: $LOOP
      not: *writes
message: '`$0` runs once for each row of `$ROWS`, so a thousand rows cost a thousand queries'
suggestion: Load them with one query, by a join or a list of ids, and look them up in the loop.
wrong_if: there are only ever a few rows
examples:
  bad:
    - certainty: likely
      code: |-
        def titles(team):
            for note in Note.objects.filter(team=team):
                yield User.objects.get(id=note.owner_id).name
    - language: javascript
      certainty: likely
      code: |-
        async function authors() {
          const posts = await prisma.post.findMany();
          return Promise.all(posts.map((post) => prisma.user.findUnique({ where: { id: post.userId } })));
        }
    - language: java
      certainty: likely
      code: 'class A { void f() { for (Order order : orderRepository.findAll()) show(userRepository.findById(order.userId)); } }'
    - language: ruby
      certainty: likely
      code: 'Post.where(live: true).each { |post| show(User.find(post.user_id)) }'
    - certainty: likely
      code: |-
        def sizes():
            return [team.members.count() for team in Team.objects.all()]
  good:
    - |-
      def sizes():
          return [team.members.count() for team in Team.objects.prefetch_related('members')]
    - |-
      def titles(team):
          for note in Note.objects.filter(team=team).select_related('owner'):
              yield note.owner.name
    - |-
      def owners():
          for name in ('ann', 'bob'):
              yield User.objects.get(name=name)
