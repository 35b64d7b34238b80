import type { Library } from '../vocabulary.ts';

/** C and C++. */
export const c: Library = {
  sources: {
    request: [
      '{MHD_lookup_connection_value,websGetVar,evhttp_find_header,evhttp_request_get_uri}()',
      '{req,request}.{get_param_value,url_params,getParameter}',
    ],
    archive: ['{archive_entry_pathname,zip_get_name}()'],
  },
  sinks: {
    shell: ['{system,popen,_popen,std.system}(0)'],
    program: ['{execl,execlp}(1+)'],
    sql: ['{sqlite3_exec,sqlite3_prepare*,mysql_query,mysql_real_query,PQexec}(1)'],
    path: ['{fopen,open,creat,unlink,remove,mkdir,opendir}(0)'],
  },
  sanitisers: { all: ['{strtol,strtoul,sqlite3_mprintf}()'] },
  implicitThis: true,
  fillsBuffers: true,
  isPrivate: (_, modifiers) => modifiers.includes('static'),
};
