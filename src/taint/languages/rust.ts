import type { Library } from '../vocabulary.ts';

export const rust: Library = {
  sources: {
    request: [
      '{req,request,HttpRequest}.{query_string,match_info,uri,param}()',
      '{web.Query,web.Path,web.Form,web.Json,_.Query,_.Form,_.Json}',
    ],
    archive: ['{by_index,ZipFile}.name()', 'by_index.unwrap.name()'],
  },
  sinks: {
    program: ['Command.new(0)', '*.{arg,args}(this,0)'],
    option: ['*.{arg,args}(this,0)'],
    sql: [
      '{sqlx.query,sqlx.query_as,*.sql_query,sql_query}(0)',
      '?*.{execute,query,query_row,query_one,prepare,batch_execute}(0)',
    ],
    path: [
      'fs.{read,read_to_string,read_dir,write,remove_file,remove_dir_all,create_dir_all}(0)',
      'fs.{copy,rename}(0,1)',
      '{File,NamedFile}.{open,create}(0)',
    ],
    html: ['{Html,*.Html,*.RawHtml,*.PreEscaped}(0)', '?*.body(0)'],
    url: ['{reqwest,reqwest.blocking,ureq,Client.new,client}.{get,post}(0)'],
    redirect: ['Redirect.{to,temporary,permanent}(0)'],
    size: ['Vec.with_capacity(0)'],
  },
  sanitisers: { path: ['*.enclosed_name()'] },
  requestAnnotations: /^(get|post|put|delete|patch)$/,
  implicitReturn: true,
  isPrivate: (_, modifiers) => !modifiers.includes('pub'),
};
