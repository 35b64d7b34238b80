# The standard library, with the names that web frameworks and database drivers share. A route's decorator is here
# because the file that uses it often imports only the project's own router.
languages: [python]
sources:
  request:
    - '{request,req}.{args,form,values,json,get_json,files,cookies,GET,POST,FILES,COOKIES,META,query_params,path_params,query_string,match_info,view_args,referrer,get_data,full_path,get_full_path,forms}'
    - '?{request,req}.{data,body,params,query,path,headers,uri}'
    - 'cgi.FieldStorage()'
    - '{environ,env}.{PATH_INFO,QUERY_STRING,REQUEST_URI,HTTP_HOST,HTTP_REFERER,HTTP_COOKIE}'
    - '{environ,env}.get() if PATH_INFO'
    - '{environ,env}.get() if QUERY_STRING'
    - '{UploadFile,FileStorage}.filename'
    - '*HTTPRequestHandler.{path,headers,rfile}'
    - '{request.matchdict,request.rel_url.query,request.post,cherrypy.request.path_info,web.input}'
    - '?*.{recv,recvfrom}()'
    - '?{reader,StreamReader}.{readexactly,readuntil}()'
    - '{websocket,ws,WebSocket}.receive_{json,text,bytes}()'
    - 'streamlit.{text_input,text_area,chat_input,query_params}'
    # The name that the sender gave to an attachment or a download.
    - '?{*.get_filename,cgi.parse_header}() unless 1'
    - '?*.headers.{content-disposition,Content-Disposition}'
    - '?*.headers.get() if content-disposition'
    - 'event.{queryStringParameters,pathParameters}'
  archive:
    [
      '*.{namelist,getnames,getmembers,infolist}()',
      '{TarInfo,ZipInfo}.{name,filename}',
      '{tarfile.open,tarfile.TarFile}[]',
      '?{member,tarinfo}.{name,filename}',
    ]
  stored: ['os.{listdir,scandir}()', '*.iterdir()', '{requests,httpx}.{get,post}.{content,text,raw}', 'urlopen.read()']
sinks:
  shell:
    - 'os.{system,popen}(0,cmd,command)'
    - '{subprocess,commands}.{getoutput,getstatusoutput}(0)'
    - 'subprocess.{run,call,check_call,check_output,Popen}(0,args) if shell'
    - 'asyncio.create_subprocess_shell(0)'
    - '*.exec_command(0)'
    - '*.run_command(0) if use_unsafe_shell'
    - '{,*.}{run*,exec*,call*,popen*,_run*,_exec*}(0) if shell'
    - '{invoke.run,asyncio.subprocess.create_subprocess_shell}(0)'
    - '?pexpect.{spawn,run}(0)'
  program:
    - 'subprocess.{run,call,check_call,check_output,Popen}(0,args)'
    - '{os.exec*,os.spawn*,asyncio.create_subprocess_exec}(0+)'
  option: ['subprocess.{run,call,check_call,check_output,Popen}(0,args)', 'asyncio.create_subprocess_exec(0+)']
  sql:
    - '{cursor,cur,conn,connection,connect,db,session,engine}.{execute,executemany,executescript}(0)'
    - '?*.{execute,executemany,executescript,query,sql,fetch,fetchrow,fetchval,fetch_all,fetch_one,exec_driver_sql}(0)'
    - '*.{read_sql,read_sql_query}(0)'
  code: ['{eval,exec,execfile,pandas.eval,numexpr.evaluate,sympy.sympify,sympy.parse_expr,ImageMath.eval}(0)']
  template:
    [
      '{jinja2.Template,jinja2.Environment.from_string,env.from_string,jinja_env.from_string,mako.template.Template,bottle.template}(0)',
    ]
  reflection: ['{__import__,importlib.import_module}(0)', '{getattr,setattr}(1)']
  path:
    - '{open,io.open,codecs.open,aiofiles.open,tarfile.open,gzip.open,zipfile.ZipFile}(0)'
    - 'os.{remove,unlink,rmdir,mkdir,makedirs,listdir,scandir,chmod,chown,open,walk,removedirs}(0)'
    - '{os.rename,os.replace,os.symlink,shutil.copy,shutil.copy2,shutil.copyfile,shutil.copytree,shutil.move,shutil.rmtree}(0,1)'
    - 'Path.{open,mkdir,rmdir,touch}(this)'
    - '{*.serve_file,*.serve_download,shutil.make_archive,pandas.read_csv,PIL.Image.open,sqlite3.connect,web.FileResponse}(0)'
    - '?*.{open,mkdir,rmdir,iterdir}(this)'
    - '*.{read_text,read_bytes,write_text,write_bytes,unlink}(this)'
  join: ['path.join(1+)', '*.joinpath(0+)']
  upload: ['{file,f,upload,files.*}.save(0)']
  html:
    - 'Markup(0) unless json'
    - '?{Response,wfile.write}(0)'
  url:
    - '{http.client.HTTPConnection,http.client.HTTPSConnection}(0)'
    - '{*.urlopen,*.urlretrieve,Repo.clone_from,urllib.request.Request}(0,url)'
  redirect:
    [
      '{*.redirect,redirect,HTTPRedirect,HTTPFound,HTTPSeeOther,HTTPMovedPermanently,HTTPPermanentRedirect,HTTPTemporaryRedirect}(0,url,location)',
      '*.{send_header,set_header}(1) if location',
    ]
  deserialise:
    - '{pickle,cPickle,_pickle,dill,marshal,joblib,jsonpickle,cloudpickle}.{load,loads,decode}(0)'
    - 'yaml.{load,load_all}(0) unless Safe'
    - '?torch.load(0) unless weights_only=True'
    - 'numpy.load(0) if allow_pickle'
    - '{yaml.unsafe_load,yaml.unsafe_load_all,pickle.Unpickler,pandas.read_pickle,shelve.open}(0)'
  regex: ['re.{compile,match,search,fullmatch,findall,sub}(0)']
  query:
    - '*.{xpath,XPath}(0)'
    - '{ElementTree,etree}.{parse,parse.getroot,fromstring,XML}.{find,findall,findtext,iterfind}(0)'
    - 'elementpath.select(1)'
    - '*.{search_s,search_st,search_ext_s}(2|filterstr)'
    - '{ldap3.Connection,conn,connection}.search(1|search_filter)'
    - 'search_filter:'
sanitizers:
  number: ['{int,float,Decimal,ord}()', '*.get() if int']
  all:
    - '{bool,isinstance,uuid.UUID,ipaddress.*,hashlib.*,datetime.*,*.strptime,*.fromisoformat}()'
    - '{,*.}{secure_filename,safe_join,slugify,url_for}()'
    # A file's content is not its path.
    - '*.{read_text,read_bytes}()'
    - '{ast.literal_eval,psycopg2.sql.*}()'
  html:
    [
      '{html.escape,markupsafe.escape,cgi.escape,bleach.clean,nh3.clean,base64.*encode}()',
      &quote 'urllib.parse.{quote,quote_plus,urlencode}()',
    ]
  json: ['json.dumps()']
  url: [*quote]
  redirect: [*quote]
  shell: &shell ['{shlex.quote,shlex.join,pipes.quote}()']
  program: *shell
  path: ['path.basename()', '*.{suffix,stem}', 'Path.name']
  regex: ['re.escape()']
  query: ['*.escape_filter_chars()']
  code: ['{repr,json.dumps}()']
  nosql: ['str()']
propagators:
  same: ['{json.loads,json.load,list,tuple,set,sorted,reversed,iter,copy.deepcopy}(0)']
  passes:
    - '{str,bytes,enumerate,shlex.split,urllib.parse.urlparse,urllib.parse.urlsplit,urllib.parse.parse_qs,bytearray,bytes.fromhex,codecs.encode,codecs.decode,binascii.*,textwrap.*,io.BytesIO,io.StringIO}(0)'
    - '{compile,path.relpath}(0)'
    - '{zlib.decompress,gzip.decompress}(0)'
    - 'path.{normpath,abspath,realpath,expanduser,dirname}(0)'
    - '*.{resolve,absolute,getvalue,casefold,swapcase,zfill,ljust,rjust,center,expandtabs,rpartition}(this)'
  decodes: ['{urllib.parse.unquote*,html.unescape,base64.*decode}(0)']
  replace: ['re.sub(2,0,1)']
  captures: ['re.{match,search,fullmatch,findall}(1,0)']
  path: ['{path.join,Path,PurePath,*.urljoin}(0+)', '*.joinpath(this,0+)']
  join: ['*.join(0,this)']
  map: ['dict(*)']
  add: ['*.append(this,0)', '*.insert(this,1)']
  append: ['StringIO.write(this,0)']
  put: ['*ConfigParser.set(this,1,2)']
  get: ['*ConfigParser.get(this,1)']
  addAll: ['*.update(this,0)']
  transform: ['map(1)']
checks:
  matchesWhole: ['re.fullmatch(0,1)', '*.fullmatch(this,0)']
  matchesStart: ['re.match(0,1)', '*.match(this,0)']
  search: ['re.search(0,1)']
  valid: ['*.{isdigit,isdecimal,isnumeric,isalnum,isalpha,isidentifier}(this)']
  confines: ['*.relative_to(this)']
  parses: ['{int,float,uuid.UUID,ipaddress.ip_address}(0)']
routes:
  - { annotation: ['{,*.}route'], parameters: [request, ...], returns: html }
  - { annotation: ['*.{get,post,put,patch,delete}', '{,*.}expose'], parameters: [request, ...] }
  - { annotation: ['{socketio,sio}.on'], parameters: [request, ...], event: true }
parameters:
  trusted: ['{Depends,Security,*Request,*Response,*Session}']
examples:
  bad:
    - sink: deserialise
      proved: false
      code: |
        import pickle, requests
        pickle.loads(requests.get(URL).content)
    - sink: path
      code: |
        import tarfile
        for item in tarfile.open(NAME):
            open('/srv/' + item.name, 'wb')
    - sink: path
      proved: false
      code: |
        import requests
        open('/srv/' + requests.get(URL).headers['content-disposition'].split('filename=')[1], 'wb')
    - sink: path
      proved: false
      code: |
        import requests
        open('/srv/' + requests.get(URL).headers.get('Content-Disposition').split('filename=')[1], 'wb')
    - sink: path
      code: |
        import cherrypy
        class Pages:
            @cherrypy.expose
            def show(self, name):
                return open('/srv/' + name).read()
    - { sink: shell, code: "import os\nfrom flask import request\nos.system('ls ' + request.args['a'])" }
    - { sink: html, code: "@app.route('/<name>')\ndef view(name):\n    return f'Hello {name}'" }
    - sink: query
      code: |
        from flask import request, session, make_response
        import os, pathlib, configparser, ldap3, lxml.etree, io
        ldap3.Connection(server).search('ou=users', f"(uid={request.args['a']})")
    - sink: query
      code: |
        from flask import request, session, make_response
        import os, pathlib, configparser, ldap3, lxml.etree, io
        lxml.etree.parse(file).xpath(f"//user[@id='{request.args['a']}']")
    - sink: path
      code: |
        from flask import request, session, make_response
        import os, pathlib, configparser, ldap3, lxml.etree, io
        (pathlib.Path('/srv') / request.args['a']).read_text()
    - sink: shell
      code: |
        from flask import request, session, make_response
        import os, pathlib, configparser, ldap3, lxml.etree, io
        out = io.StringIO()
        out.write(request.args['a'])
        os.system('ls ' + out.getvalue())
    - sink: shell
      code: |
        from flask import request, session, make_response
        import os, pathlib, configparser, ldap3, lxml.etree, io
        saved = configparser.ConfigParser()
        saved.set('main', 'a', request.args['a'])
        os.system('ls ' + saved.get('main', 'a'))
    - sink: path
      code: |
        class Files(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                open('/srv' + self.path)
  good:
    - |
      def check_name(name):
          if any(letter in name for letter in FORBIDDEN):
              raise ValueError(name)
      def show():
          name = request.args['a']
          check_name(name)
          open('/srv/' + name)
    - |
      import os
      redirect(os.environ.get('SEARCH_URL', '') + request.args['q'])
    - |
      file = (ROOT / request.args['a']).resolve()
      file.relative_to(ROOT)
      file.read_text()
    - |
      file = (ROOT / request.args['a']).resolve()
      if ROOT in file.parents:
          file.read_text()
    - |
      import os
      name = request.args['a']
      if name in os.listdir('/srv'):
          open('/srv/' + name)
    - "import os, shlex\nfrom flask import request\nos.system('ls ' + shlex.quote(request.args['a']))"
    - "@app.route('/<int:page>')\ndef view(page):\n    return f'Page {page}'"
    - |
      from flask import request, session, make_response
      import os, pathlib, configparser, ldap3, lxml.etree, io
      saved = configparser.ConfigParser()
      saved.set('main', 'a', request.args['a'])
      saved.set('main', 'b', '/')
      os.system('ls ' + saved.get('main', 'b'))
