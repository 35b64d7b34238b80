languages: [python]
imports: [aiohttp]
sources:
  request: ['web.Request.{query,rel_url,match_info,headers,cookies,path,raw_path,path_qs,post,json,text}']
sinks:
  path: ['web.FileResponse(0|path)']
  html: ['web.Response(text,body) if text/html']
routes:
  - { signature: [request], parameters: [aiohttp.web.Request] }
examples:
  bad:
    - sink: path
      code: |
        from aiohttp import web
        async def view(request):
            return web.FileResponse('/srv/' + request.query['name'])
  good:
    - |
      from aiohttp import web
      async def view(request):
          return web.Response(text=request.query['name'])
