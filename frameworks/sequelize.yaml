languages: [javascript, typescript]
sources:
  stored: ['*.findByPk()']
sinks:
  sql: ['sequelize.{query,literal}(0)']
sanitizers:
  sql: ['sequelize.escape()']
examples:
  bad:
    - {
        sink: sql,
        code: "const { literal } = require('sequelize'); app.get('/', (req) => Note.findAll({ order: literal(req.query.by) }));",
      }
  good:
    - "app.get('/', (req) => sequelize.query('SELECT * FROM t WHERE a = ?', { replacements: [req.query.a] }));"
