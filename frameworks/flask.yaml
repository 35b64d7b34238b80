languages: [python]
imports: [flask, quart, flask_restful, flask_restx]
sources:
  request: ['{flask,quart}.request.{data,headers,path,url,base_url,stream,user_agent}', 'RequestParser.parse_args()']
sinks:
  template: ['{,*.}{render_template_string,stream_template_string}(0|source)']
  path: ['{,*.}send_file(0|path_or_file) unless BytesIO', '*.send_from_directory(0|directory)']
  session: ['flask.session{,.*}=']
  html: ['*.make_response(0) unless json']
sanitizers:
  html: ['{flask,quart}.{escape,jsonify,render_template,redirect,send_file,send_from_directory}()']
routes:
  - annotation: ['*.{route,get,post,put,patch,delete}']
    group: [Blueprint, register_blueprint]
    use: [before_request]
    path_only: true
    parameters: [request, ...]
    returns: html
  - { call: ['*.add_url_rule'], parameters: [request, ...], returns: html }
  - { view: ['{Resource,MethodView}'], parameters: [request, ...] }
examples:
  bad:
    - sink: path
      code: |
        import flask, os
        @app.delete('/pictures/<path:name>')
        @token_required
        def remove(name):
            os.remove('/srv/' + name)
    - sink: path
      code: |
        from flask_restful import Resource
        class Page(Resource):
            def get(self, name):
                return open('/srv/' + name).read()
        api.add_resource(Page, '/pages/<path:name>')
    - sink: code
      code: |
        from flask_restx import Resource
        @api.route('/sums/<sum>')
        class Sum(Resource):
            def get(self, sum):
                return eval(sum)
    - sink: template
      code: |
        import flask
        flask.render_template_string('Hello ' + flask.request.args['name'])
    - sink: html
      code: |
        import flask
        @app.get('/<name>')
        def view(name):
            return f'Hello {name}'
    - sink: path
      code: |
        import flask
        flask.send_file('/srv/' + flask.request.args['name'])
    - sink: session
      code: |
        import flask
        flask.session['role'] = flask.request.form['role']
  good:
    - |
      import flask, os
      @app.delete('/picture')
      @token_required
      def remove(current_user):
          os.remove('/srv/' + current_user.picture)
    - |
      from flask_restful import Resource
      class Page(Resource):
          def get(self, number):
              return open(f'/srv/{number}').read()
      api.add_resource(Page, '/pages/<int:number>')
    - |
      from flask import make_response, redirect, request
      make_response(redirect('/search?q=' + request.args['q']))
    - |
      import flask
      flask.send_from_directory('/srv', flask.request.args['name'])
    - |
      import flask
      flask.render_template_string('Hello {{ name }}', name=flask.request.args['name'])
