import type { Library } from '../vocabulary.ts';

export const php: Library = {
  sources: {
    request: [
      '$_{GET,POST,REQUEST,COOKIE}',
      '$_FILES.*.{name,type}',
      '$_SERVER.{HTTP_*,REQUEST_URI,QUERY_STRING,PHP_SELF,PATH_INFO}',
      '{$request,Request,Input}.{input,query,get,post,all,header,cookie,route,getParam*,getQuery*,getParsedBody,getContent}()',
      '{$,}request.{query,request}.{get,all}()',
      '{input.get,input.post,*.getClientOriginalName}()',
    ],
    archive: ['{*.getNameIndex,zip_entry_name}()'],
  },
  sinks: {
    shell: ['{exec,system,shell_exec,passthru,popen,proc_open,*.fromShellCommandline}(0)'],
    sql: [
      '{mysql_query,pg_query,sqlite_query}(*)',
      '{mysqli_query,mysqli_multi_query,mysqli_prepare}(1)',
      '{PDO,mysqli,db,$pdo,$mysqli,$db,$conn,$wpdb}.{query,exec,prepare,get_results,get_row,get_var}(0)',
      '{DB.raw,DB.select,DB.statement,*.whereRaw,*.orderByRaw,*.selectRaw,*.havingRaw}(0)',
      '?{,*.}{*query*,exec*,prepare,fetch*,get*,select*,sql*}(0,1)',
    ],
    code: ['{eval,assert,create_function}(*)'],
    template: ['*.createTemplate(0)'],
    reflection: ['{call_user_func,call_user_func_array,ReflectionClass}(0)'],
    path: [
      '{include,fopen,file,file_get_contents,file_put_contents,readfile,unlink,rmdir,mkdir,opendir,scandir,highlight_file}(0)',
      '{copy,rename}(0,1)',
    ],
    upload: ['move_uploaded_file(1)'],
    html: ['{echo,printf,die,exit}(*)'],
    url: ['{curl_init,fsockopen,get_headers}(0)', 'curl_setopt(2) unless POST', 'Http.{get,post}(0)'],
    redirect: ['?header(0)', '{redirect,wp_redirect,*.redirect,redirect.to,redirect.away,*.RedirectResponse}(0)'],
    deserialise: ['unserialize(0) unless allowed_classes'],
    regex: ['{preg_match,preg_replace,preg_match_all}(0)'],
    query: ['{ldap_search,ldap_list}(2)', '{*.xpath,DOMXPath.query}(0)'],
  },
  sanitisers: { all: ['{absint,number_format,array_intersect}()'] },
  implicitDeclarations: true,
  isPrivate: (_, modifiers) => modifiers.includes('private'),
};
