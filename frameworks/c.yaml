languages: [c, cpp]
sources:
  request:
    - '{MHD_lookup_connection_value,websGetVar,evhttp_find_header,evhttp_request_get_uri,FCGX_GetParam}()'
    - 'getenv() if QUERY_STRING'
    - 'getenv() if HTTP_COOKIE'
    - 'getenv() if PATH_INFO'
    - 'mg_http_get_var(2)'
    - '{req,request}.{get_param_value,url_params,getParameter}'
  archive: ['{archive_entry_pathname,zip_get_name}()']
sinks:
  shell: ['{system,popen,_popen,std.system}(0)']
  program: ['{execl,execlp}(1+)']
  sql: ['{sqlite3_exec,sqlite3_prepare*,mysql_query,mysql_real_query,PQexec}(1)']
  path: ['{fopen,open,creat,unlink,remove,mkdir,opendir}(0)']
sanitizers:
  number: ['{atoi,atol,atof,strtol,strtoul}()']
  all: ['{strlen,strcmp,strncmp}()']
  sql: ['{sqlite3_mprintf,PQescapeLiteral}()']
propagators:
  passes: ['{strdup,strndup,std.string,std.move}(0)', '*.c_str(this)']
  print: ['{sprintf,asprintf}(0,1,2+)', 'snprintf(0,2,3+)']
  fill: ['{strcpy,strncpy,strlcpy,memcpy}(0,1)']
  append: ['{strcat,strncat,strlcat}(0,1)']
checks:
  contains: ['{strstr,strchr,strpbrk}(0,1)']
examples:
  bad:
    - sink: shell
      code: 'void f(Webs *w) { char b[99]; snprintf(b, 99, "ping %s", websGetVar(w, "host", "")); system(b); }'
  good:
    - 'void f(Webs *w) { char b[99]; snprintf(b, 99, "kill %d", atoi(websGetVar(w, "id", ""))); system(b); }'
