# The standard library, with the request objects that frameworks share.
languages: [php]
sources:
  request:
    - '$_{GET,POST,REQUEST,COOKIE}'
    - '$_FILES{.*,}.{name,type,full_path}'
    - '$_SERVER.{HTTP_*,REQUEST_URI,QUERY_STRING,PHP_SELF,PATH_INFO}'
    - '{$request,Request,getRequest,ServerRequestInterface}.{get,post,getParam*,getCookieParams,getHeaderLine,getQuery*,getParsedBody,getContent}()'
    - 'file_get_contents() if php://input'
    - 'filter_input() unless 2'
    - 'filter_input() if FILTER_UNSAFE_RAW'
    - 'filter_input() if FILTER_DEFAULT'
    - '{input,$request.param,request.param,request.get,request.post,request.getParam,request.getQuery,request.getData}()'
    # ThinkPHP, where a third argument names a filter.
    - '?.I() unless 2'
    - '{Input.get,Input.post,*.getClientOriginalExtension}()'
    - '{Tools.getValue,input.getString,input.getRaw,JRequest.getVar,JRequest.getString}()'
    - 'this.request.{get,post}[]'
    - '$app.request.{get,post,getQueryParam,getBodyParam}()'
    - '{input.get,input.post,request.getGet,request.getPost,request.getVar,*.getClientOriginalName,*.getClientFilename,getallheaders}()'
  archive: ['{*.getNameIndex,*.statIndex,zip_entry_name}()']
  stored:
    [
      '{mysql,mysqli,pg}_fetch_{assoc,array,object}()',
      '*.fetch_{assoc,array,object}() unless 0',
      '{PDOStatement,$stmt,$sth,$statement}.{fetch,fetchAll,fetchObject}()',
    ]
sinks:
  shell: ['{exec,system,shell_exec,passthru,popen,proc_open,pcntl_exec,*.fromShellCommandline}(0)']
  command: ['?Process(0)']
  arguments: ['?{system,shell_exec,passthru,popen,proc_open}(0)']
  sql:
    - '{mysql_query,pg_query,sqlite_query}(*)'
    - '{mysqli_query,mysqli_multi_query,mysqli_prepare,oci_parse,odbc_exec,sqlsrv_query,pg_send_query}(1)'
    - '{PDO,mysqli,SQLite3,db,$pdo,$mysqli,$db,$conn}.{query,exec,prepare,multi_query,querySingle}(0)'
    - '?{,*.}{*query*,*Query*,db_*,exec*,prepare,fetch*,get*,select*,sql*,*_sql,createCommand,where,*Where,*Condition}(0,1)'
    - '{createQueryBuilder,$qb,$queryBuilder}{,.*,.*.*}.{orderBy,addOrderBy}(0,1)'
  code: ['{eval,create_function}(*)', '?{file_put_contents,fwrite,fputs}(1)', '?assert(0)']
  template: ['*.createTemplate(0)']
  reflection:
    [
      '{call_user_func,call_user_func_array,forward_static_call,ReflectionClass,ReflectionFunction}(0)',
      'local.$*(callee)',
    ]
  path:
    - '{include,fopen,file,file_get_contents,file_put_contents,readfile,unlink,rmdir,mkdir,opendir,scandir,glob,chmod,touch,gzopen,show_source,highlight_file,parse_ini_file,simplexml_load_file,SplFileObject,getimagesize}(0)'
    - '{copy,rename}(0,1)'
  session: ['$_SESSION{,.*,.*.*}=']
  upload: ['move_uploaded_file(1)', '*.{storeAs,moveTo}(last)', '{$file,$upload*,file}.move(1)']
  html: ['{echo,print,printf,vprintf,die,exit}(*)', 'print_r(0) unless 1']
  url:
    [
      '{curl_init,fsockopen,get_headers}(0)',
      'curl_setopt(2) if CURLOPT_URL',
      'CURLOPT_URL:',
      '?{file_get_contents,fopen,readfile,getimagesize}(0)',
      'GuzzleHttp.Client.{get,post,put,delete}(0)',
      'GuzzleHttp.Client.request(1)',
    ]
  redirect: ['?header(0)', '{redirect,*.redirect,RedirectResponse}(0)']
  deserialise: ['unserialize(0) unless allowed_classes']
  regex: ['{preg_match,preg_replace,preg_match_all}(0)']
  query: ['{ldap_search,ldap_list}(2)', '{*.xpath,DOMXPath.query}(0)']
sanitizers:
  number: ['{intval,floatval,number_format,strtotime}()']
  all:
    [
      '{strlen,mb_strlen,strpos,strcmp,isset,empty,password_hash,crc32,boolval,array_intersect,md5,sha1,hash,bin2hex,date,in_array}()',
      'filter_var() if FILTER_VALIDATE_INT',
      'filter_var() if FILTER_VALIDATE_FLOAT',
      'filter_var() if FILTER_VALIDATE_BOOL',
      'filter_var() if FILTER_VALIDATE_BOOLEAN',
      'filter_var() if FILTER_VALIDATE_IP',
      'filter_var() if FILTER_VALIDATE_EMAIL',
      'filter_var() if FILTER_VALIDATE_REGEXP',
      'filter_var() if FILTER_VALIDATE_DOMAIN',
      'filter_var() if FILTER_SANITIZE_NUMBER_INT',
      'filter_var() if FILTER_SANITIZE_NUMBER_FLOAT',
      'filter_var() if FILTER_SANITIZE_ENCODED',
      'filter_var() if FILTER_SANITIZE_EMAIL',
      'filter_var() if FILTER_SANITIZE_STRING',
      'filter_var() if FILTER_SANITIZE_SPECIAL_CHARS',
      'filter_var() if FILTER_SANITIZE_FULL_SPECIAL_CHARS',
    ]
  html:
    [
      '{htmlspecialchars,htmlentities}() unless ENT_NOQUOTES',
      '{json_encode,base64_encode}()',
      &encode '{urlencode,rawurlencode,http_build_query}()',
    ]
  url: [*encode]
  redirect: [*encode]
  path: ['basename()', 'pathinfo() if PATHINFO_BASENAME', 'pathinfo() if PATHINFO_EXTENSION', *encode]
  shell: ['{escapeshellarg,escapeshellcmd}()']
  tags: ['strip_tags()', '{htmlspecialchars,htmlentities}() if ENT_NOQUOTES']
  code: ['var_export()']
  sql: ['{pg_escape_literal,pg_escape_identifier,*.quote}()']
  quotes: ['{addslashes,mysql*_escape_string,pg_escape_string,*.real_escape_string,*.escapeString}()']
  regex: ['preg_quote()']
  query: ['ldap_escape()']
propagators:
  same: ['{trim,ltrim,rtrim,strtolower,strtoupper,json_decode,array_values,array_unique,array_filter}(0)']
  passes:
    [
      '{substr,mb_substr,strval,ucfirst,realpath,dirname,parse_url,nl2br}(0)',
      'explode(1)',
      '{substr_replace,str_pad,str_repeat,ucwords,wordwrap,mb_strtolower,mb_strtoupper,utf8_encode,utf8_decode,mb_convert_encoding,pathinfo,array_slice}(0)',
      'preg_split(1)',
      'filter_var(0) if FILTER_SANITIZE_URL',
      'filter_var(0) if FILTER_VALIDATE_URL',
    ]
  decodes:
    [
      '{urldecode,rawurldecode,base64_decode,stripslashes,hex2bin,gzinflate,gzuncompress,gzdecode,html_entity_decode,htmlspecialchars_decode}(0)',
    ]
  format: ['{sprintf,vsprintf}(0,1+)']
  replace: ['{str_replace,str_ireplace,preg_replace}(2,0,1)']
  join: ['{implode,join}(1,0)']
  keys: ['array_keys(0)']
  fill: ['parse_str(1,0)']
  capturesInto: ['preg_match{,_all}(2,1,0)']
  concat: ['array_merge(0+)']
  add: ['array_push(0,1+)']
  element: ['{array_pop,array_shift,reset,end}(0)']
  transform: ['array_map(1)']
checks:
  contains: ['{in_array,array_key_exists}(1,0)', 'str_contains(0,1)']
  position: ['{strpos,stripos}(0,1)']
  prefix: ['str_starts_with(0,1)']
  search: ['preg_match(0,1)']
  parses: ['settype(0) if integer', 'settype(0) if int']
  valid: ['{is_numeric,is_int,ctype_digit,ctype_alnum,ctype_alpha,ctype_xdigit,filter_var}(0)']
examples:
  bad:
    - sink: path
      proved: false
      code: |
        <?php preg_match('/^(.*)-page$/', $_GET['a'], $found); include $found[1];
    - sink: arguments
      proved: false
      code: |
        <?php exec('git ls-remote ' . escapeshellarg($_GET['a']));
    - sink: sql
      proved: false
      code: |
        <?php mysql_query('SELECT * FROM t WHERE id IN (' . implode(',', array_map('trim', $_GET['a'])) . ')');
    - sink: url
      code: |
        <?php curl_init(filter_var($_GET['a'], FILTER_VALIDATE_URL));
    - sink: html
      code: |
        <?php echo filter_var($_GET['a'], FILTER_SANITIZE_URL);
    - sink: deserialise
      code: |
        <?php unserialize(gzinflate(base64_decode($_COOKIE['a'])));
    - sink: sql
      code: |
        <?php oci_parse($link, 'SELECT * FROM notes WHERE id = ' . $_GET['a']);
    - sink: shell
      proved: false
      code: |
        <?php system('ping ' . I('get.host'));
    - { sink: shell, code: '<?php system("ls " . trim($_GET["a"]));' }
    - sink: session
      code: |
        <?php
        $_SESSION['role'] = $_POST['role'];
    - sink: sql
      code: |
        <?php
        $link = new mysqli();
        $link->query('SELECT * FROM t ORDER BY ' . substr_replace($_GET['a'], '', -2));
    - { sink: sql, proved: false, code: '<?php mysql_query("SELECT * FROM t WHERE id = " . addslashes($_GET["a"]));' }
    - { sink: html, proved: false, code: '<?php echo ''<input value="'' . strip_tags($_GET["a"]) . ''">'';' }
    - { sink: shell, code: '<?php system("ls " . json_decode(file_get_contents("php://input"), true)["a"]);' }
    - {
        sink: code,
        proved: false,
        code: '<?php file_put_contents("site.php", "<?php \$name = ''" . $_POST["a"] . "'';");',
      }
    - { sink: url, proved: false, code: '<?php file_get_contents($_POST["image_url"]);' }
    - { sink: html, proved: false, code: '<?php $row = $stmt->fetch(); echo "<p>" . $row["comment"];' }
    - { sink: url, code: '<?php curl_setopt($link, CURLOPT_URL, $_POST["a"]);' }
    - sink: html
      code: |
        <?php
        function field($name, $plain = false) { return $plain ? $_GET[$name] : htmlspecialchars($_GET[$name]); }
        echo field('a', true);
    - { sink: html, proved: false, code: '<?php $row = mysqli_fetch_assoc($found); echo "<p>" . $row["comment"];' }
  good:
    - |
      <?php preg_match('/(\w+)-page/', $_GET['a'], $found); include $found[1];
    - |
      <?php exec('git ls-remote -- ' . escapeshellarg($_GET['a']));
    - |
      <?php mysql_query('SELECT * FROM t WHERE id IN (' . implode(',', array_map('intval', $_GET['a'])) . ')');
    - |
      <?php file_get_contents('https://shop.example/items?id=' . $_GET['a']);
    - |
      <?php echo filter_var($_GET['a'], FILTER_VALIDATE_INT);
    - |
      <?php system('sleep ' . I('get.time', 0, 'intval'));
    - '<?php $row = mysqli_fetch_assoc($found); echo "<p>" . $row["id"];'
    - |
      <?php
      function field($name, $plain = false) { return $plain ? $_GET[$name] : htmlspecialchars($_GET[$name]); }
      echo field('a');
    - '<?php file_put_contents("notes.txt", $_POST["a"]);'
    - '<?php mysql_query("SELECT * FROM t WHERE name = ''" . addslashes($_GET["a"]) . "''");'
    - '<?php echo "<b>" . strip_tags($_GET["a"]) . "</b>";'
    - '<?php system("ls " . escapeshellarg($_GET["a"]));'
