# The standard library, with Rack's request and the usual HTTP clients.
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
    - '?{,*.}{execute,exec,query}(0)'
  code: ['{eval,instance_eval,class_eval,*.instance_eval,*.class_eval}(0)']
  template: ['ERB.new(0)']
  reflection: ['{,*.}{send,public_send,const_get}(0)']
  path:
    - '{File,IO}.{open,new,read,binread,readlines,write,binwrite,delete,unlink}(0)'
    - 'FileUtils.*(0,1)'
    - '{send_file,entry.extract}(0)'
  join: ['{File,root}.join(1+)']
  url: ['{HTTP,HTTParty,Faraday,RestClient}.{get,post,get_response}(0)', '{URI.open,HTTP.start,Faraday.new}(0)']
  redirect: ['redirect(0)']
  deserialise: ['{Marshal.load,Marshal.restore,YAML.unsafe_load,Psych.unsafe_load,Oj.load,Oj.object_load}(0)']
  query: ['*.{xpath,at_xpath}(0)']
  regex: ['Regexp.{new,compile}(0)']
sanitizers:
  number: ['{*.to_i,*.to_f,*.to_d,Integer,Float}()']
  html: ['{h,sanitize,html_escape,*.html_escape,*.escapeHTML,*.to_json,CGI.escape}()']
  shell: ['{Shellwords.escape,Shellwords.join,*.shellescape}()']
  path: ['File.basename()']
  regex: ['Regexp.{escape,quote}()']
propagators:
  same: ['JSON.parse(0)']
  passes: ['{File.expand_path,URI.parse,URI,Pathname.new}(0)']
  decodes: ['{CGI.unescape*,Base64.decode64}(0)']
  format: ['{format,sprintf}(0,1+)']
  path: ['{File,root}.join(0+)']
  filter: ['*.select(this)']
examples:
  bad:
    - sink: shell
      code: |
        system("ping #{params[:host]}")
  good:
    - |
      system("ping #{Shellwords.escape(params[:host])}")
