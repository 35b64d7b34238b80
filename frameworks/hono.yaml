languages: [javascript, typescript]
imports: [hono]
sources:
  request: ['Context.req.{query,queries,param,header,json,text,parseBody,formData,url,path}']
sinks:
  html: ['Context.html(0)', 'hono.html.raw(0)']
  redirect: ['Context.redirect(0)']
routes:
  - call: ['{Hono,app}.{get,post,put,patch,delete,all}']
    group: [basePath, route]
    use: [use]
    parameters: [hono.Context]
examples:
  bad:
    - {
        sink: redirect,
        code: "import { Hono } from 'hono'; new Hono().get('/', (c) => c.redirect(c.req.query('to')));",
      }
  good:
    - "import { Hono } from 'hono'; new Hono().get('/', (c) => c.text(c.req.query('name')));"
