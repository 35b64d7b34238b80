import type { Library } from '../vocabulary.ts';

const SUBPROCESS = 'subprocess.{run,call,check_call,check_output,Popen}';

export const python: Library = {
  sources: {
    request: [
      '{request,req}.{args,form,values,json,get_json,files,cookies,GET,POST,FILES,COOKIES,META,query_params,path_params,query_string,match_info,view_args,referrer,get_data,full_path,get_full_path}',
      'flask.request.{data,headers,path,url,stream}',
      '?{request,req}.{data,body,params,query,path,headers}',
      'this.{get_argument,get_arguments,get_query_argument,get_body_argument}()',
      'cgi.FieldStorage()',
      'event.{queryStringParameters,pathParameters}',
    ],
    archive: ['*.{namelist,getnames,getmembers,infolist}()', '{TarInfo,ZipInfo}.{name,filename}'],
    stored: ['os.{listdir,scandir}()', '*.iterdir()'],
  },
  sinks: {
    shell: [
      'os.{system,popen}(0,cmd,command)',
      '{subprocess,commands}.{getoutput,getstatusoutput}(0)',
      `${SUBPROCESS}(0,args) if shell`,
      'asyncio.create_subprocess_shell(0)',
      '*.exec_command(0)',
    ],
    program: [`${SUBPROCESS}(0,args)`, 'os.{exec*,spawn*}(0+)', 'asyncio.create_subprocess_exec(0+)'],
    option: [`${SUBPROCESS}(0,args)`, 'asyncio.create_subprocess_exec(0+)'],
    sql: [
      '{cursor,cur,conn,connection,connect,db,session,engine}.{execute,executemany,executescript}(0)',
      '?*.{execute,executemany,executescript,query,sql,fetch,fetchrow,fetchval,fetch_all,fetch_one,exec_driver_sql}(0)',
      '{objects.raw,sqlalchemy.text,sqlalchemy.sql.text,*.RawSQL,*.read_sql,*.read_sql_query}(0)',
      '*.extra(where,select)',
    ],
    code: ['{eval,exec,execfile}(0)', 'pandas.eval(0)'],
    template: ['{*.render_template_string,render_template_string,jinja2.Template,*.from_string,template.Template}(0)'],
    reflection: ['{__import__,importlib.import_module}(0)', '{getattr,setattr}(1)'],
    path: [
      '{open,io.open,codecs.open,aiofiles.open,tarfile.open,*.send_file,send_file,*.FileResponse}(0)',
      'os.{remove,unlink,rmdir,mkdir,makedirs,listdir,scandir,chmod,open}(0)',
      '{os.rename,os.replace,os.symlink,shutil.copy*,shutil.move,shutil.rmtree}(0,1)',
      '*.{read_text,read_bytes,write_text,write_bytes,unlink}(this)',
      '*.send_from_directory(0)',
    ],
    join: ['path.join(1+)', '*.joinpath(0+)'],
    upload: ['{file,f,upload,files.*}.save(0)'],
    html: [
      '{*.HttpResponse,*.HTMLResponse,*.make_response,*.mark_safe,*.Markup,mark_safe,Markup}(0) unless json',
      '?{*.Response,this.write,this.finish,wfile.write}(0)',
    ],
    url: [
      '{requests,httpx,Session,ClientSession,Client,AsyncClient}.{get,post,put,patch,delete,head}(0,url)',
      '{requests,httpx}.request(1,url)',
      '{*.urlopen,*.urlretrieve,urllib.request.Request}(0,url)',
    ],
    redirect: [
      '{*.redirect,redirect,*.HttpResponseRedirect,*.RedirectResponse,*.HTTPRedirect,*.HTTPFound}(0,url,location)',
    ],
    deserialise: [
      '{pickle,cPickle,dill,marshal,joblib,jsonpickle,cloudpickle}.{load,loads,decode}(0)',
      'yaml.{load,load_all}(0) unless Safe',
      'yaml.unsafe_load(0)',
    ],
    regex: ['re.{compile,match,search,fullmatch,findall,sub}(0)'],
    query: ['*.{xpath,XPath}(0)', '*.{search_s,search_ext_s}(2)'],
  },
  sanitisers: { all: ['*.{secure_filename,safe_join}()', 'ast.literal_eval()', 'psycopg2.sql.*()'] },
  requestAnnotations: /^(route|get|post|put|patch|delete|api_view|expose|api_route)$/,
  returnsHtml: true,
  implicitDeclarations: true,
  isPrivate: (name) => /^_[^_]/.test(name),
};
