# The standard library, apart from net/http.
languages: [go]
sources:
  archive:
    - '{tar.Header,zip.File,NewReader.Next,Reader.Next,Header,hdr}.{Name,Linkname}'
    - '{OpenReader,zip.NewReader,zip.Reader,zip.ReadCloser}.File'
    - '{zip.FileHeader,zip.File.FileHeader,rardecode.FileHeader,cpio.Header,ar.Header,sevenzip.File}.{Name,Linkname}'
    - '*.NameInArchive'
sinks:
  shell:
    - '{ssh.Session,NewSession}.{Run,Start,Output,CombinedOutput}(0)'
  program: ['{exec,execabs}.Command(0+)', '{exec,execabs}.CommandContext(1+)', '{syscall.Exec,os.StartProcess}(0)']
  option: ['{exec,execabs}.Command(0+)', '{exec,execabs}.CommandContext(1+)']
  sql:
    - '{DB,Tx,Conn,sql.Open}.{Query,QueryRow,Exec,Prepare}(0)'
    - '{DB,Tx,Conn,sql.Open}.{QueryContext,QueryRowContext,ExecContext,PrepareContext}(1)'
    - '?*.{Query*,Exec*,Prepare*,Raw,Select*,Get,SQL,Where,And,Or,Having}(0,1)'
    - '{xorm.Session,xorm.Engine,sess,SelectBuilder}.{OrderBy,GroupBy}(0)'
    - '{DB,db}{,.Model,.Table,.Where,.Model.Where,.Table.Where}.{Order,OrderBy,OrderExpr}(0)'
  template: ['template.New{,.*,.*.*}.Parse(0)']
  path:
    - '{os,ioutil}.{Open,OpenFile,Create,ReadFile,WriteFile,ReadDir,Remove,RemoveAll,Mkdir,MkdirAll,Chmod,Chown,Truncate}(0)'
    - 'os.{Rename,Symlink,Link}(0,1)'
    - 'afero.{ReadFile,WriteFile}(1)'
    - '{afero.Fs,billy.Filesystem}.{Open,OpenFile,Create,Remove,RemoveAll,MkdirAll}(0)'
    - '{zip.OpenReader,template.ParseFiles,filepath.Walk,filepath.WalkDir}(0)'
  join: ['filepath.Join(1+)', '?path.Join(1+)']
  code: ['{goja.New,goja.Runtime}.RunString(0)', '{otto.New,otto.Otto}.Run(0)', '{NewState,LState}.DoString(0)']
  url: ['net.Dial{,Timeout}(1)']
  query: ['{ldap,ldap.*}.NewSearchRequest(6)']
  html:
    [
      'template.{HTML,JS,HTMLAttr,URL,CSS}(0)',
      '?{fmt.Fprint,fmt.Fprintln,io.WriteString}(*)',
      '?fmt.Fprintf(result) if net/http.ResponseWriter',
    ]
  reflection: ['plugin.Open(0)']
  size: ['make(1,2)']
sanitizers:
  number: ['strconv.{Atoi,Itoa,Parse*,Format*}()']
  all:
    [
      '{securejoin.*,filepath-securejoin.*,uuid.Parse,uuid.MustParse,net.ParseIP,time.Parse,hex.EncodeToString,filepath.Ext}()',
    ]
  html:
    [
      '{html.EscapeString,template.HTMLEscapeString,template.JSEscapeString,json.Marshal,*.Sanitize}()',
      &escape 'url.{QueryEscape,PathEscape}()',
    ]
  url: [*escape]
  redirect: [*escape]
  path: ['{filepath,path}.Base()', *escape]
  sql: ['pq.{QuoteIdentifier,QuoteLiteral}()']
  regex: ['regexp.QuoteMeta()']
  query: ['*.EscapeFilter()']
  shell: &quote ['{shellescape.Quote*,shellquote.Join}()']
  program: *quote
propagators:
  same: ['strings.{TrimSpace,ToLower,ToUpper}(0)', 'json.NewDecoder(0)']
  passes:
    - 'strings.{Trim*,Split*,Fields,Cut*,NewReader,Title}(0)'
    - '{string,bytes.NewBuffer*,bytes.NewReader,io.ReadAll,ioutil.ReadAll,url.Parse}(0)'
    - 'filepath.{Abs,Dir,FromSlash,ToSlash,EvalSymlinks}(0)'
    - '*.{String,Peek}(this)'
    # Markdown may hold any HTML.
    - 'blackfriday{,.v2}.{Run,Markdown*}(0)'
    - '{markdown.ToHTML,path.Dir}(0)'
  decodes: ['{url.QueryUnescape,url.PathUnescape,html.UnescapeString,*.DecodeString}(0)']
  concat: ['fmt.Sprint(0+)']
  format: ['fmt.{Sprintf,Errorf}(0,1+)']
  appendFormat: ['fmt.Fprintf(0,1,2+)']
  replace: ['strings.Replace*(0,1,2)', '*.ReplaceAllString(0,this,1)']
  rootedPath: ['{filepath,path}.{Join,Clean}(0+)']
  path: ['filepath.Rel(1)']
  join: ['strings.Join(0,1)']
  extended: ['append(0,1+)']
  fill: ['*.Decode(0,this)', 'json.Unmarshal(1,0)']
checks:
  equals: ['strings.EqualFold(0,1)']
  contains: ['{strings,slices}.Contains*(0,1)']
  position: ['strings.Index*(0,1)']
  prefix: ['strings.HasPrefix(0,1)']
  suffix: ['strings.HasSuffix(0,1)']
  search: ['regexp.MatchString(0,1)']
  local: ['{filepath.IsLocal,fs.ValidPath}(0)']
  parses: ['{strconv.Atoi,strconv.Parse*,uuid.Parse}(0)']
examples:
  bad:
    - sink: path
      code: |
        package a
        func f(r *http.Request) { os.Open(filepath.Clean("/srv/" + r.FormValue("a"))) }
    - sink: path
      code: |
        package a
        type In struct { A string }
        func f(r *http.Request) { var in In; json.NewDecoder(r.Body).Decode(&in); os.Remove(in.A) }
    - sink: html
      proved: false
      code: |
        package a
        import "net/http"
        func f(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "<p>%s</p>", r.FormValue("a")) }
    - sink: html
      proved: false
      code: |
        package a
        import "net/http"
        func f(w http.ResponseWriter, r *http.Request) {
          w.Header().Set("Content-Type", "text/html")
          fmt.Fprintf(w, "No such page: %s", r.FormValue("a"))
        }
  good:
    - |
      package a
      func f(r *http.Request) { os.Open("/srv" + filepath.Clean("/" + r.FormValue("a"))) }
