# A handler often imports only the project's own base class.
languages: [python]
sources:
  request:
    [
      'this.get_{,query_,body_}argument{,s}()',
      'this.{get_cookie,get_json_body}()',
      'RequestHandler.request.{body,arguments,headers,uri}',
      '?this.request.{arguments,uri}',
    ]
sinks:
  html: ['RequestHandler.{write,finish}(0) unless json', '?*Handler.{write,finish}(0)']
  template: ['tornado.template.Template(0)']
  url: ['{AsyncHTTPClient,HTTPClient}.fetch(0)']
sanitizers:
  html: ['escape.{xhtml_escape,json_encode,url_escape}()']
routes:
  - { view: ['web.RequestHandler'], parameters: [request, ...] }
examples:
  bad:
    - sink: html
      code: |
        import json, tornado.web
        class Page(tornado.web.RequestHandler):
            def get(self):
                name = self.get_argument('name')
                self.write('No such page: %s' % name)
    - sink: path
      code: |
        import tornado.web
        class Base(tornado.web.RequestHandler):
            pass
        class Page(Base):
            def get(self, name):
                open('/srv/' + name)
        app = tornado.web.Application([(r'/pages/(.*)', Page)])
    - sink: shell
      code: |
        import os, tornado.web
        class Page(tornado.web.RequestHandler):
            def get(self):
                os.system('ping ' + self.get_argument('host'))
  good:
    - |
      import json, tornado.web
      class Page(tornado.web.RequestHandler):
          def get(self):
              name = self.get_argument('name')
              self.write({'name': name})
    - |
      import json, tornado.web
      class Page(tornado.web.RequestHandler):
          def get(self):
              name = self.get_argument('name')
              self.finish(dict(name=name))
    - |
      import json, tornado.web
      class Page(tornado.web.RequestHandler):
          def get(self):
              name = self.get_argument('name')
              reply = {}
              reply['name'] = name
              self.write(reply)
    - |
      import json, tornado.web
      class Page(tornado.web.RequestHandler):
          def get(self):
              name = self.get_argument('name')
              self.write(json.dumps({'name': name}))
    - |
      import json, tornado.web
      class Page(tornado.web.RequestHandler):
          def get(self):
              name = self.get_argument('name')
              self.set_header('Content-Type', 'text/plain')
              self.write(name)
    - |
      import tornado.web
      class Page(tornado.web.RequestHandler):
          def get(self, number):
              open('/srv/' + number)
      app = tornado.web.Application([(r'/pages/(\d+)', Page)])
    - |
      class Cache(BaseHandler):
          def get(self, name):
              open('/srv/' + name)
    - |
      import os, tornado.web
      class Page(tornado.web.RequestHandler):
          def get(self):
              self.write('<b>' + tornado.escape.xhtml_escape(self.get_argument('name')))
