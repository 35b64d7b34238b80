# Its helpers and facades need no import.
languages: [php]
sources:
  request:
    [
      '{$request,Request,Input}.{input,query,all,only,except,string,str,json,header,cookie,route,segment,getQueryString,fullUrl}()',
      'request()',
      '{$request,Request}.{validate,validated}()',
      '{Illuminate.Http.Request,Requests.*Request,Requests.*.*Request}->',
      'Illuminate.Http.Request[]',
    ]
sinks:
  sql:
    - 'DB.{raw,select,selectOne,scalar,insert,update,delete,statement,unprepared}(0)'
    - '*.{whereRaw,orWhereRaw,orderByRaw,selectRaw,havingRaw,orHavingRaw,groupByRaw,fromRaw}(0)'
  template: ['Blade.{render,compileString}(0)']
  shell: ['Process.{run,start}(0) unless [']
  path: ['response.{download,file}(0)', 'File.{get,put,append,delete,deleteDirectory}(0)']
  html: ['HtmlString(0)']
  url: ['Http{,.*,.*.*}.{get,post,put,patch,delete}(0)']
  redirect: ['{redirect,Redirect}.{to,away}(0)']
sanitizers:
  all:
    [
      'request.{user,ip,session,method,integer,float,boolean,date,enum,has,filled,is,routeIs,root}()',
      '{route,action,Str.slug,Hash.make,bcrypt}()',
    ]
  html: ['{e,view,Js.from}()']
propagators:
  path: ['{storage_path,public_path,base_path,resource_path}(0)']
routes:
  - call: ['Route{,.middleware}.{get,post,put,patch,delete,any,resource,apiResource}']
    group: [group, prefix]
    use: [middleware]
    wrap: [middleware, can]
validator:
  rules: ['*.{validate,validateWithBag}(last)', 'Validator.make(1)']
  number: [integer, int, numeric, decimal, digits, digits_between]
  closed: [in, enum, boolean, uuid, ulid, alpha, alpha_num, ip, ipv4, ipv6, date_format, hex_color, timezone]
examples:
  bad:
    - sink: sql
      code: |
        <?php
        use Illuminate\Http\Request;
        function show(Request $request) {
          User::query()->whereRaw("name = '" . $request->input('name') . "'");
        }
    - sink: path
      code: |
        <?php
        use Illuminate\Http\Request;
        function show(Request $request) {
          return response()->download(storage_path('files/' . $request->query('name')));
        }
    - sink: url
      code: |
        <?php
        use Illuminate\Http\Request;
        function show(Request $request) {
          Http::timeout(3)->get(request('url'));
        }
    - sink: sql
      code: |
        <?php
        function show(\Illuminate\Http\Request $in) { DB::select('SELECT * FROM t ORDER BY ' . $in->sort); }
    - sink: sql
      code: |
        <?php
        function show(Request $request) {
          $data = $request->validate(['id' => 'integer', 'sort' => 'required|max:20']);
          DB::select('SELECT * FROM t ORDER BY ' . $data['sort']);
        }
  good:
    - |
      <?php
      function show(\Illuminate\Http\Request $request) {
        $data = $request->validate(['id' => 'required|integer', 'sort' => ['required', Rule::in(['a', 'b'])]]);
        DB::select("SELECT * FROM t WHERE id = {$request->input('id')} ORDER BY {$request->sort}, {$data['sort']}");
      }
    - |
      <?php
      class ShowRequest extends FormRequest { function rules() { return ['sort' => 'in:a,b']; } }
      function show(ShowRequest $request) { DB::select('SELECT * FROM t ORDER BY ' . $request->input('sort')); }
    - |
      <?php
      use Illuminate\Http\Request;
      function show(Request $request) {
        User::query()->whereRaw('name = ?', [$request->input('name')]);
      }
    - |
      <?php
      use Illuminate\Http\Request;
      function show(Request $request) {
        return redirect(route('orders', $request->input('id')));
      }
    - |
      <?php
      use Illuminate\Http\Request;
      function show(Request $request) {
        DB::select('SELECT * FROM t WHERE a = ' . $request->user()->id);
      }
    - |
      <?php
      DB::select('SELECT * FROM t WHERE a = ' . request()->user()->id);
