# The standard library, with the names that its web frameworks and database clients share.
languages: [rust]
sources:
  request: ['{req,request,HttpRequest}.{query_string,match_info,uri,param}()']
  archive: ['{by_index,ZipFile}.name()']
sinks:
  program: ['Command.new(0)', '*.{arg,args}(this,0)']
  option: ['*.{arg,args}(this,0)']
  sql:
    - '{sqlx.query,sqlx.query_as,sqlx.query_scalar,sqlx.raw_sql,QueryBuilder.new,*.sql_query,sql_query,dsl.sql}(0)'
    - '?*.{execute,query,query_row,query_one,prepare,batch_execute}(0)'
  path:
    - 'fs.{read,read_to_string,read_dir,write,remove_file,remove_dir_all,create_dir_all}(0)'
    - 'fs.{copy,rename}(0,1)'
    - '{File,NamedFile}.{open,create}(0)'
  html: ['{Html,RawHtml,PreEscaped}(0)', '?*.body(0)']
  url: ['{reqwest,reqwest.blocking,ureq,Client.new,client}.{get,post}(0)']
  redirect: ['Redirect.{to,temporary,permanent}(0)']
  size: ['Vec.with_capacity(0)']
sanitizers:
  number: ['*.parse()']
  path: ['*.{enclosed_name,file_name}()']
propagators:
  same: ['{Some,Ok,String.from,Path.new,PathBuf.from}(0)', '*.into_inner(this)']
  format: ['format!(0,1+)']
  path: ['{Path.new,PathBuf.from,PathBuf,*dir,root}.join(this,0)']
  list: ['{vec!,Command.new}(0+)']
  extended: ['*.{arg,args}(this,0)']
examples:
  bad:
    - sink: program
      code: |
        fn f(req: HttpRequest) {
          Command::new("sh").arg("-c").arg(req.query_string());
        }
  good:
    - |
      fn f(req: HttpRequest) {
        sqlx::query("SELECT * FROM t WHERE a = $1").bind(req.query_string());
      }
