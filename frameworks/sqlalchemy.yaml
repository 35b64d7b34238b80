languages: [python]
imports: [sqlalchemy, sqlmodel, flask_sqlalchemy]
sinks:
  sql: ['{sqlalchemy,sqlalchemy.sql,sql.expression,sqlmodel,db}.{text,literal_column}(0)', '*.exec_driver_sql(0)']
sanitizers:
  # These build expressions, whose values are bound.
  sql:
    [
      '{sqlalchemy,sqlalchemy.sql,sqlmodel}.{select,insert,update,delete,and_,or_,bindparam,literal}()',
      '*.{where,filter,filter_by,bindparams,like,ilike,in_}()',
    ]
examples:
  bad:
    - sink: sql
      code: |
        from flask import request
        from sqlalchemy import select, text
        session.execute(text("SELECT * FROM t WHERE a = '%s'" % request.args['a']))
  good:
    - |
      from flask import request
      from sqlalchemy import select, text
      session.execute(text('SELECT * FROM t WHERE a = :a'), {'a': request.args['a']})
    - |
      from flask import request
      from sqlalchemy import select, text
      session.execute(select(Order).where(Order.name == request.args['a']))
