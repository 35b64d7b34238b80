languages: [javascript, typescript]
imports: [joi, '@hapi/joi', celebrate]
validator:
  parse: ['*.{validate,validateAsync}(this,0)', '*.attempt(1,0)']
  wraps: { validate: value }
  object: [object, keys, append]
  list: [items]
  number: [number]
  closed: [valid, boolean, date, guid, uuid, alphanum, token, hex, ip, hostname, isoDate]
  text: [string]
  pattern: [pattern, regex]
examples:
  bad:
    - sink: code
      code: "const Joi = require('joi'); app.post('/', (req) => eval(Joi.object({ a: Joi.string() }).validate(req.body).value.a));"
  good:
    - "const Joi = require('joi'); app.post('/', (req) => eval(Joi.object({ a: Joi.string().alphanum() }).validate(req.body).value.a));"
