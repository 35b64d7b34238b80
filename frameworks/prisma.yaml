# The client is usually imported from a file of the project's own, and these names are its alone.
languages: [javascript, typescript]
sinks:
  sql: ['*.{$queryRawUnsafe,$executeRawUnsafe}(0)', 'Prisma.raw(0)']
examples:
  bad:
    - { sink: sql, code: "app.get('/', (req) => prisma.$queryRawUnsafe(`SELECT * FROM t WHERE a = ${req.query.a}`));" }
  good:
    - "app.get('/', (req) => prisma.$queryRaw`SELECT * FROM t WHERE a = ${req.query.a}`);"
