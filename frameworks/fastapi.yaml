languages: [python]
imports: [fastapi, starlette]
sources:
  request: ['Request.{body,headers,stream}', 'WebSocket.{receive_text,receive_json,iter_text}()', 'UploadFile.filename']
sinks:
  html: ['HTMLResponse(0|content)']
  path: ['FileResponse(0|path)']
  redirect: ['RedirectResponse(0|url)']
parameters:
  request: ['fastapi.{Query,Path,Body,Form,Header,Cookie}']
  trusted: ['{BackgroundTasks,WebSocket,SecurityScopes,*Dep,Current*}']
routes:
  - annotation: ['*.{get,post,put,patch,delete,api_route,websocket}']
    group: [FastAPI, APIRouter, include_router]
    use: [Depends, Security]
    parameters: [request, ...]
  - { call: ['*.add_api_route'], parameters: [request, ...] }
examples:
  bad:
    - sink: path
      code: |
        from fastapi import Depends, responses
        @app.get('/')
        def view(name: str):
            return responses.FileResponse('/srv/' + name)
  good:
    - |
      from fastapi import Depends, responses
      @app.get('/')
      def view(page: int, folder: str = Depends(home)):
          return responses.FileResponse(f'{folder}/{page}')
    - |
      from fastapi import Depends, responses
      @app.get('/')
      def view(name: str):
          return f'Hello {name}'
