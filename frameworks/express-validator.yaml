languages: [javascript, typescript]
imports: [express-validator]
validator:
  middleware: { body: body, param: params, query: query, header: headers, cookie: cookies, check: '*' }
  number: [isInt, toInt, isFloat, toFloat, isNumeric]
  closed: [isIn, isUUID, isBoolean, toBoolean, toDate, isISO8601, isAlphanumeric, isAlpha, isMongoId, isIP, isFQDN]
  text: [isString]
  pattern: [matches]
examples:
  bad:
    - sink: code
      code: "const { query } = require('express-validator'); app.get('/', query('a').isInt(), (req) => eval(req.query.b));"
  good:
    - "const { query } = require('express-validator'); app.get('/', [query('a').isInt()], (req) => eval(req.query.a));"
