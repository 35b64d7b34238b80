# Handlers seldom import it, and Fastify, Koa and their kin use the same names, so it is always on.
languages: [javascript, typescript]
sources:
  request:
    - '{req,request}.{query,body,params,param,cookies,signedCookies,originalUrl,payload,files,file,rawBody}'
    - '{req,express.Request}.{url,path,headers,header,get,hostname,on}'
    - '?request.{url,path,headers}'
    - '?req.{url*,path*,*Url,*Path}'
sinks:
  html:
    - '{res,resp,express.Response,reply}.{send,write,end}(0)'
    - '{res,resp,express.Response,reply}.{status,type,code}.{send,end}(0)'
    - '?response.{send,write,end}(0)'
  path: ['{res,resp,response,reply}.{sendFile,sendfile,download}(0) unless root', '{res,express.Response}.render(0)']
  view: ['{res,express.Response}.render(1)']
  upload: ['*.mv(0)']
  redirect:
    - '{res,resp,response,reply}.{redirect,location}(*)'
    - '{res,resp,response,reply}.{setHeader,header,set}(1) if location'
    - '{res,resp,response}.writeHead(Location,location)'
routes:
  - call: ['{app,*router,server,express,routes,route}.{get,post,put,patch,delete,all}']
    group: [use, route, Router, prefix]
    use: [use, all, addHook]
    parameters: [express.Request, express.Response]
  - call: ['{app,*router,express}.use']
    parameters: [express.Request, express.Response]
    event: true
  - { signature: [req, res], parameters: [express.Request, express.Response] }
  - { signature: [request, response], parameters: [express.Request, express.Response] }
  - { signature: [err, req, res], parameters: [_, express.Request, express.Response] }
examples:
  bad:
    - sink: code
      code: "class Sums { mount() { app.get('/', this.add.bind(this)); } add(a) { eval(a.query.sum); } }"
    - { sink: code, code: "app.get('/', function (a) { eval(a.query.sum); }.bind(this));" }
    - { sink: html, code: "app.get('/', (a, b) => b.send('Hello ' + a.query.name));" }
    - { sink: redirect, code: 'exports.leave = (req, res) => res.redirect(req.query.next);' }
    - { sink: code, code: "router.post('/', auth, wrap(async ({ body: { line } }) => eval(line)));" }
  good:
    - "app.get('/', (req, res) => res.json({ name: req.query.name }));"
    - "app.get('/', (req, res) => res.sendFile(req.params.name, { root }));"
    - "app.post('/', (req, res) => res.send(req.body));"
