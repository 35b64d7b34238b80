# The standard library, with Rails and Sinatra, which are never imported.
languages: [ruby]
sources:
  request:
    - '{params,cookies}'
    - 'request.{params,query_parameters,referer,referrer,headers,raw_post,fullpath,query_string}'
    - '*.original_filename'
  archive: ['?entry.{name,full_name}']
sinks:
  shell: ['{,Kernel.,Process.}{system,exec,spawn,open}(0)', '{IO.popen,Open3.*}(0)']
  program: &programs ['{system,exec,spawn,IO.popen,Open3.*}(0+)']
  option: *programs
  sql:
    - '{,*.}{find_by_sql,count_by_sql,exec_query,select_all,select_rows,select_value}(0)'
    - '{connection.execute,Arel.sql}(0)'
    - '{,*.}{where,order,reorder,group,having,joins}(0)'
    - '?{,*.}{execute,exec,query}(0)'
  code: ['{eval,instance_eval,class_eval,*.instance_eval,*.class_eval}(0)']
  template: ['ERB.new(0)', 'render(inline)']
  reflection: ['{,*.}{send,public_send,const_get}(0)', '*.{constantize,safe_constantize}(this)']
  path:
    - '{File,IO}.{open,new,read,binread,readlines,write,binwrite,delete,unlink}(0)'
    - 'FileUtils.*(0,1)'
    - '{send_file,entry.extract}(0)'
    - 'render(file)'
  join: ['{File,root}.join(1+)']
  html: ['raw(0)', '*.html_safe(this)']
  url: ['{HTTP,HTTParty,Faraday,RestClient}.{get,post,get_response}(0)', 'URI.open(0)']
  redirect: ['{redirect_to,redirect}(0) unless allow_other_host: false']
  deserialise: ['{Marshal.load,YAML.unsafe_load,Oj.load}(0)']
  regex: ['Regexp.{new,compile}(0)']
sanitizers:
  number: ['{*.to_i,*.to_f,*.to_d,Integer,Float}()']
  all: ['*.parameterize()']
  html: ['{h,sanitize,html_escape,*.html_escape,*.escapeHTML,*.to_json,CGI.escape}()']
  shell: ['{Shellwords.escape,Shellwords.join,*.shellescape}()']
  redirect: ['{,*.}{*_path,*_url}()']
  path: ['File.basename()']
  sql: ['*.{permit,to_h,to_sym,quote}()', '{,*.}sanitize_sql*()']
  regex: ['Regexp.{escape,quote}()']
propagators:
  same: ['*.{require,permit}(this)', 'JSON.parse(0)']
  passes: ['{File.expand_path,URI.parse,URI,Pathname.new}(0)']
  decodes: ['{CGI.unescape*,Base64.decode64}(0)']
  format: ['{format,sprintf}(0,1+)']
  path: ['{File,root}.join(0+)']
  filter: ['*.select(this)']
examples:
  bad:
    - { sink: sql, code: 'User.where("name = ''#{params[:name]}''")' }
  good:
    - 'User.where("name = ?", params[:name])'
