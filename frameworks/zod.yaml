languages: [javascript, typescript]
imports: [zod]
validator:
  parse: ['*.{parse,parseAsync,safeParse,safeParseAsync}(this,0)']
  wraps: { safeParse: data, safeParseAsync: data }
  object: [object, strictObject, looseObject, extend]
  list: [array]
  optional: [optional, nullable]
  number: [number, int, bigint]
  closed: [enum, nativeEnum, literal, boolean, date, datetime, uuid, guid, cuid, cuid2, ulid, nanoid, ip, ipv4, ipv6]
  text: [string, or]
  pattern: [regex]
examples:
  bad:
    - sink: code
      code: "import { z } from 'zod'; app.post('/', (req) => eval(z.object({ a: z.string(), b: z.number() }).parse(req.body).a));"
  good:
    - "import { z } from 'zod'; app.post('/', (req) => eval(z.object({ a: z.string(), b: z.number() }).parse(req.body).b));"
    - |
      import { z } from 'zod';
      const Job = z.object({ names: z.array(z.string().regex(/^\w+$/)), order: z.enum(['asc', 'desc']).optional() });
      app.post('/', (req) => { const { data } = Job.safeParse(req.body); eval(data.order + data.names.join()); });
