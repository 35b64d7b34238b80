languages: [python]
imports: [pymongo, motor, flask_pymongo]
sinks:
  code: ['$where:']
examples:
  bad:
    - sink: code
      code: |
        from flask import request
        import pymongo
        db.orders.find({'$where': 'this.total > ' + request.args['least']})
  good:
    - |
      from flask import request
      import pymongo
      db.orders.find({'name': request.args['name']})
