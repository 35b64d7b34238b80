languages: [javascript, typescript]
imports: [yup]
validator:
  parse: ['*.{validate,validateSync}(this,0)']
  object: [object, shape]
  list: [array, of]
  number: [number]
  closed: [oneOf, boolean, date, uuid]
  text: [string]
  pattern: [matches]
examples:
  bad:
    - sink: code
      code: "import * as yup from 'yup'; app.post('/', (req) => eval(yup.object({ a: yup.string() }).validateSync(req.body).a));"
  good:
    - "import * as yup from 'yup'; app.post('/', (req) => eval(yup.object({ a: yup.number() }).validateSync(req.body).a));"
