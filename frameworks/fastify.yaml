languages: [javascript, typescript]
sources:
  request: ['FastifyRequest.{query,body,params,headers,cookies,url}']
sinks:
  html: ['FastifyReply.type.send(0)']
  redirect: ['FastifyReply.redirect(*)']
routes:
  - call: ['{fastify,FastifyInstance}.{get,post,put,patch,delete,all,route}']
    group: [register]
    use: [addHook]
    parameters: [FastifyRequest, FastifyReply]
  - { signature: [request, reply], parameters: [FastifyRequest, FastifyReply] }
  - { signature: [req, reply], parameters: [FastifyRequest, FastifyReply] }
examples:
  bad:
    - { sink: redirect, code: "const app = require('fastify')(); app.get('/', (a, b) => b.redirect(a.query.to));" }
    - { sink: code, code: "fastify.route({ method: 'POST', url: '/', handler: (a) => eval(a.body.line) });" }
  good:
    - "fastify.get('/', async (request) => ({ name: request.query.name }));"
