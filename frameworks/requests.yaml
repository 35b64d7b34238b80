# With the clients that copy its methods.
languages: [python]
imports: [requests, httpx, aiohttp, urllib3]
sinks:
  url:
    - '{requests,httpx,Session,ClientSession,Client,AsyncClient}.{get,post,put,patch,delete,head,options}(0|url)'
    - '{requests,httpx,Session,ClientSession,Client,AsyncClient,urllib3,PoolManager}.{request,stream}(1|url)'
examples:
  bad:
    - sink: url
      code: |
        from flask import request
        import requests
        requests.Session().get(request.args['url'])
  good:
    - |
      import requests
      requests.get(requests.request('GET', API).json()['next'])
    - |
      import requests
      req = requests.get(API)
      open('/srv/' + req.json()['name'])
    - |
      from flask import request
      import requests
      requests.get('https://shop.example/items/' + request.args['id'])
    - |
      from flask import request
      import requests
      requests.get(API, params={'q': request.args['q']})
