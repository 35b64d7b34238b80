languages: [javascript, typescript]
sources:
  request:
    ['{ctx,koa.Context}.{query,params,querystring,path,url,originalUrl,headers,cookies}', 'this.request.{url,path}']
sinks:
  html: ['{ctx,koa.Context}.body=']
  redirect: ['{ctx,koa.Context,this}.redirect(0)']
routes:
  - { signature: [ctx, next], parameters: [koa.Context] }
examples:
  bad:
    - { sink: code, code: 'app.use(function* () { eval(this.query.sum); });' }
    - { sink: html, code: "app.use(async (ctx, next) => { ctx.body = '<b>' + ctx.query.name; });" }
  good:
    - 'app.use(async (ctx, next) => { ctx.body = { name: ctx.query.name }; });'
