languages: [typescript, javascript]
imports: [typeorm]
sinks:
  sql:
    - '{DataSource,EntityManager,Repository,QueryRunner,Connection}.query(0)'
    - '*.{where,andWhere,orWhere,having,orderBy,addOrderBy,groupBy}(0)'
examples:
  bad:
    - sink: sql
      code: "import 'typeorm'; app.get('/', (req) => notes.createQueryBuilder().where(`title = '${req.query.a}'`));"
  good:
    - "import 'typeorm'; app.get('/', (req) => notes.createQueryBuilder().where('title = :a', { a: req.query.a }));"
