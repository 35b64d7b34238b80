# The language itself, Node and the browser.
languages: [javascript, typescript]
sources:
  request:
    - 'IncomingMessage.{url,headers,on,read}'
    - '{IncomingMessage,express.Request}[]'
    - 'HapiRequest.{params,query,payload,path,headers}'
    - 'parseurl{,.original}()'
    - 'event.{queryStringParameters,pathParameters}'
    # The name that the sender gave to a download.
    - '?*.headers.content-disposition'
    - '?*.headers.get() if content-disposition'
  page:
    - 'location.{href,hash,search,pathname}'
    - 'document.{URL,documentURI,referrer,cookie}'
    - 'window.name'
    - 'MessageEvent.data'
    - '{router,route}.{query,params}'
    - '?{event,evt,e}.data'
  archive:
    - '{entry,zipEntry}.{path,fileName,entryName,linkpath}'
    - '?{entry.header,header}.{name,linkname}'
    - 'ArchiveEntry.{name,path,fileName,linkname,linkpath}'
    - '{jszip,jszip.loadAsync}.files'
    - '*.entryName'
    - '{jszip.loadAsync,unzipper.Open.*,decompress}()'
  stored:
    - '{fs,fs-extra,graceful-fs,fse,fsp,fs.promises,fsPromises}.{readdir,readdirSync}()'
    - '*.getAttribute() unless content'
    - '*.{textContent,innerText,dataset}'
    - '{input,target,textarea,getElementById,querySelector,HTMLElement}.value'
    - '{HTMLElement,img,anchor}.{title,alt}'
    - '{glob,glob.sync,glob.globSync,fast-glob,fast-glob.sync,globby,globby.sync}()'
    - '{file,files.*}.name'
    - '{localStorage.getItem,clipboardData.getData}()'
sinks:
  shell:
    - '{child_process,childProcess,child,cp,proc}.{exec,execSync,execAsync}(0)'
    - '{child_process,childProcess,cp}.exec{,Sync}.call(1)'
    - '{child_process,childProcess,cp}.{spawn,spawnSync,execFile,execFileSync}(0,1) if shell'
    - '{shelljs,shell,sudo-prompt,child-process-promise}.exec(0)'
    - 'execa.{shell,shellSync,command,commandSync,execaCommand,execaCommandSync}(0)'
    - '{execa,execa.execa,execa.sync,execa.execaSync,cross-spawn,cross-spawn.sync}(0,1) if shell'
    - '{exec-sh,spawn-command,promised-exec,sudo-prompt}(0)'
    - '{exec,execSync}(0)'
    - '{child_process,childProcess,cp}.exec{,Sync}.apply(1)'
    - '{*.nfcall,*.nfapply,async.apply}(1) if child_process.exec'
    - '{child-process-es6-promise,promisify-child-process,mz.child_process,teen_process,sync-exec,await-exec}{,.exec}(0)'
    - 'node-cmd.{run,get,runSync}(0)'
    - '?this.{exec,execSync}(0)'
    - 'local.{execSync,execAsync,execPromise}(0)'
    - '{ssh2.Client.exec,NodeSSH.execCommand,execa.execaShell}(0)'
  program: &programs
    - '{child_process,childProcess,cp}.{spawn,spawnSync,execFile,execFileSync,fork}(0,1)'
    - '{execa,execa.execa,execa.sync,execa.execaSync,cross-spawn,cross-spawn.sync}(0,1)'
  option: *programs
  arguments: ['?{simple-git,simpleGit,git}.{raw,listRemote}(0)']
  sql:
    - '{db,pool,client,connection,conn,createConnection,createPool,getConnection,connect}.query(0,text,sql)'
    - '{sqlite3,better-sqlite3}.Database.{run,all,get,each,exec,prepare}(0)'
    - '*.{whereRaw,havingRaw,orderByRaw,joinRaw}(0)'
    - 'knex.raw(0)'
    - '?*.{query,execute,exec,run,all,get,each,prepare,raw,any,one,many,none,unsafe}(0,text,sql)'
    - '?{query,execute}(0)'
  code:
    - '{eval,execScript,window.eval,global.eval,globalThis.eval}(0)'
    - '{.Function,window.Function,global.Function,globalThis.Function}(*)'
    - 'Function.{apply,call}(1+)'
    - '{Function.prototype.constructor,AsyncFunction,local.AsyncFunction,$.globalEval,jQuery.globalEval}(*)'
    - '*.executeJavaScript(0)'
    - '{module,Module,module.constructor}._compile(0)'
    - '?{,window.}{setTimeout,setInterval}(0)'
    - '{safe-eval,safer-eval,node-eval,notevil}(0)'
    - '?mathjs.evaluate(0)'
    - 'vm.{runInContext,runInNewContext,runInThisContext,Script,compileFunction,createScript}(0)'
  template:
    - '{ejs,pug,jade,handlebars,nunjucks,dot,lodash,underscore,_}.{render,compile,renderString,template}(0)'
  path:
    - '{fs,fs-extra,graceful-fs,fse,fsp,fs.promises,fsPromises}.{readFile,writeFile,appendFile,readdir,open,unlink,rm,rmdir,mkdir,mkdirp,mkdirs,stat,lstat,chmod,remove,outputFile,readJson,writeJson,ensureDir,ensureFile,emptyDir,exists,pathExists,access,opendir,truncate}{,Sync,Async}(0)'
    - '{fs,fs-extra,graceful-fs,fse,fsp,fs.promises,fsPromises}.{rename,copyFile,copy,cp,move,link,symlink}{,Sync}(0,1)'
    - '{fs,fs-extra,graceful-fs,fse}.{createReadStream,createWriteStream}(0)'
    - '{require,import,rimraf,mkdirp,rimraf.sync,mkdirp.sync}(0)'
    - '{shelljs,shell}.{cat,rm,cp,mv}(*)'
    - 'send(1) unless root'
  join: ['{path,upath,posix}.{join,resolve}(1+)']
  html:
    - '*.{innerHTML,outerHTML,srcdoc}='
    - 'document.{write,writeln}(*)'
    - '*.insertAdjacentHTML(1)'
    - '*.{createContextualFragment,setHTMLUnsafe}(0)'
    - 'innerHTML:'
    - '{handlebars.SafeString,*.htmlSafe,*.unsafeHTML,mithril.trust}(0)'
    - 'ServerResponse.{write,end}(0)'
    - '?*.{createElement,parseHTML,setContent}(0)'
  url:
    - '{fetch,node-fetch,axios,got,request,needle,superagent,ky,request-promise,undici.request}(0,url,uri)'
    - '{axios,got,request,needle,superagent,ky,http,https}.{get,post,put,patch,delete,head,request,stream}(0,url,uri,host,hostname)'
    - '{page.goto,axios.request,phin,wretch,ofetch,undici.fetch}(0,url)'
    - '{axios.create,got.extend,ky.create}{,.get,.post,.put,.head,.request}(url)'
    - '{axios.create,got.extend}.{get,post,put,head}(0)'
    - '{net,tls,net.Socket}.{connect,createConnection}(host)'
    - '{proxy,createProxyServer}.{web,ws}(target)'
  redirect:
    - '{window.location,document.location,location.href,location}='
    - 'location.{assign,replace}(0)'
    - 'window.open(0)'
    - '{a,link,anchor,iframe,frame,script,createElement}.{href,src}='
    - 'ServerResponse.setHeader(1) if location'
    - 'ServerResponse.writeHead(Location,location)'
  deserialise: ['{node-serialize,serialize-to-js,funcster}.{unserialize,deserialize,deepDeserialize}(0)']
  query: ['{client,ldap,ldapClient,createClient}.search(filter)']
  regex: ['RegExp(0)']
  size: ['Buffer.{alloc,allocUnsafe}(0)', '*.repeat(0)']
sanitizers:
  number: ['{Number,parseInt,parseFloat,BigInt,Number.parseInt,Number.parseFloat}()']
  all: ['{Boolean,Date,Date.parse,path.extname,document.createTextNode}()']
  html:
    - '{he.encode,he.escape,lodash.escape,lodash.escape.escape,underscore.escape,_.escape,validator.escape}()'
    - '{escape-html,xss,sanitize-html,dompurify.sanitize,DOMPurify.sanitize}()'
    - '{encodeURIComponent,encodeURI,escape,btoa,serialize-javascript}()'
    - 'URL.{protocol,host,hostname,origin,port}'
  json: ['JSON.stringify()']
  url: &encoders ['{encodeURIComponent,querystring.escape,querystring.stringify}()']
  redirect: *encoders
  path: ['{encodeURIComponent,path.basename,sanitize-filename,filenamify}()', 'URL.pathname']
  upload: ['sanitize-filename()']
  code: ['{encodeURIComponent,JSON.stringify}()']
  nosql: ['{String,JSON.stringify,mongo-sanitize}()']
  deserialise: ['JSON.stringify()']
  shell: ['{shell-escape,shell-quote.quote}()']
  sql: ['{mysql,mysql2,sqlstring,db,pool,connection,conn}.{escape,escapeId}()', '*.{escapeLiteral,escapeIdentifier}()']
  regex: ['{escape-string-regexp,lodash.escapeRegExp,_.escapeRegExp,RegExp.escape}()']
propagators:
  same:
    - '{util.promisify,promisify,*.promisify,*.promisifyAll,*.denodeify,pify,thunkify,_interopRequire*,__importStar,__importDefault}(0)'
    - '*.bind(this)'
    - 'JSON.parse(0) unless 1'
    - '{Array.from,Promise.resolve,Promise.all,Object.freeze,structuredClone,jwt-decode,jwt-decode.jwtDecode,jsonwebtoken.decode}(0)'
    - '{Object.assign,lodash.merge,lodash.extend,lodash.defaults,_.merge,_.extend,_.assign,_.defaults,$.extend,jQuery.extend}(0+)'
  passes:
    - '{String,Buffer.from,Buffer.concat,path.dirname}(0)'
    - '{path,upath,posix}.relative(1)'
    - '{URL,URLSearchParams,url.parse,querystring.parse,qs.parse,fs.realpathSync}(0)'
  decodes: ['{decodeURIComponent,decodeURI,unescape,atob,querystring.unescape,he.decode}(0)']
  format: ['{util.format,format,sprintf,mysql.format}(0,1+)']
  replaceFirst: ['*.replace(this,0,1)']
  captures: ['RegExp.exec(0,this)']
  rootedPath: ['{path,upath,posix}.{join,normalize}(0+)']
  path: ['{path,upath,posix}.resolve(0+)']
  list: ['Set(0+)']
  map: ['Map()']
  element: ['Object.values(0)']
  keys: ['Object.keys(0)']
  entries: ['Object.entries(0)']
  each: ['JSON.parse(0)', '{_,lodash,$,jQuery,async}.{each,forEach,forIn,forOwn,eachSeries,eachLimit}(0)']
  transform: ['{_,lodash,$,jQuery,async}.{map,mapSeries,mapLimit,mapValues}(0)']
checks:
  contains: ['{Object.hasOwn,_.includes,_.has,lodash.includes,hasOwnProperty.call}(0,1)']
  valid:
    - 'Number.{isInteger,isFinite,isSafeInteger}(0)'
    - '{isFinite,net.isIP,net.isIPv4,uuid.validate}(0)'
    - 'validator.{isInt,isFloat,isNumeric,isUUID,isAlphanumeric,isAlpha,isIP,isFQDN,isMongoId,isIn,isSlug}(0)'
  invalid: ['isNaN(0)']
routes:
  - call: ['{http,https,http2}.{createServer,createSecureServer,Server}', 'connect.use']
    parameters: [http.IncomingMessage, http.ServerResponse]
    event: true
  - call: ['*.{on,addListener} if request']
    parameters: [http.IncomingMessage, http.ServerResponse]
    event: true
  # A part of a form: its field, its content and the client's name for it.
  - call: ['{busboy,bb,Busboy}.on if file']
    parameters: [_, _, request]
    event: true
  - call: ['{ws,wss,socket,conn,connection}.on if message']
    parameters: [request]
    event: true
  - call: ['net.createServer', 'tls.createServer']
    parameters: [net.Peer]
    event: true
  - call: ['net.Peer.on if data', 'Meteor.methods', '{formidable,IncomingForm}.parse']
    parameters: [request, ...]
    event: true
  - call: ['server.route']
    parameters: [HapiRequest]
    event: true
  - call: ['*.on if entry']
    parameters: [ArchiveEntry]
    event: true
  - call: ['{,*.}addEventListener if message']
    parameters: [MessageEvent]
    event: true
examples:
  bad:
    - sink: path
      proved: false
      code: "exports.show = (request) => fs.readFileSync(ROOT + require('url').parse(request.url).pathname);"
    - { sink: html, proved: false, code: "$('img').each(function () { caption.innerHTML = this.alt; });" }
    - { sink: html, proved: false, code: 'app.use((req, res) => res.send(`<pre>${JSON.stringify(req.query)}</pre>`));' }
    - { sink: shell, code: "app.use((req) => execSync('id ' + req.query.a.replace(/[;&|]/g, '')));" }
    - { sink: code, code: 'http.createServer(async (a) => { for await (const part of a) eval(part); });' }
    - { sink: code, code: "require('net').createServer((peer) => peer.on('data', (line) => eval(line)));" }
    - { sink: code, code: 'JSON.parse(window.name, (key, value) => eval(value));' }
    - { sink: code, proved: false, code: 'setTimeout(`show("${location.hash}")`, 10);' }
    - { sink: html, proved: false, code: 'note.innerHTML = decodeURIComponent(/q=([^&]*)/.exec(location.search)[1]);' }
    - { sink: redirect, code: "app.use((req, res) => req.path.endsWith('/') && res.redirect(req.path.slice(0, -1)));" }
    - sink: path
      code: "app.use((req) => require('fs').rmSync('/srv' + decodeURIComponent(new URL(req.url, BASE).pathname)));"
    - sink: path
      proved: false
      code: |
        const reply = await fetch(URL);
        require('fs').createWriteStream('/srv/' + reply.headers.get('content-disposition').split('filename=')[1]);
    - { sink: shell, code: "require('http').createServer((a, b) => require('child_process').exec('ls ' + a.url));" }
    - { sink: html, code: "addEventListener('message', (post) => { note.innerHTML = post.data; });" }
    - { sink: code, code: 'eval(decodeURIComponent(location.hash.slice(1)));' }
    - { sink: path, code: "server.on('request', (a, b) => require('fs').createReadStream('.' + a.url).pipe(b));" }
    - { sink: path, code: "zip.on('entry', (item) => require('fs').createWriteStream('out/' + item.fileName));" }
    - { sink: html, proved: false, code: 'document.write(`<script>start(${JSON.stringify(location.hash)})</script>`);' }
    - sink: shell
      code: |
        var _tools = _interopRequireDefault(require('child_process'));
        app.get('/', (req, res) => (0, _tools.default.exec)('ls ' + req.query.a));
    - sink: code
      code: "app.get('/', async (req, res) => eval(await new Promise((done) => setTimeout(() => done(req.query.a)))));"
  good:
    - 'exports.send = (request) => fetch(request.url);'
    - 'setTimeout(handlers[location.hash], 10);'
    - 'note.innerHTML = /page=(\d+)/.exec(location.search)[1];'
    - "app.use((req) => fs.rmSync('/srv' + new URL(req.url, BASE).pathname));"
    - "app.use((req) => fs.rmSync('/srv/' + req.query.a.split('/').pop()));"
    - "app.use((req) => fs.rmSync('/srv' + path.normalize('/' + req.query.a)));"
    - app.use((req) => fs.rmSync('/srv/' + path.normalize(req.query.a).replace(/^(\.\.\/)+/, '')));
    - "app.use((req) => fs.rmSync(path.join(ROOT, ...req.query.a.split('/').filter((it) => it !== '..'))));"
    - 'app.use((req) => { const to = path.join(ROOT, req.url); if (to.slice(0, ROOT.length) === ROOT) fs.rmSync(to); });'
    - "app.use((req) => { const to = ROOT + req.url; if (!path.relative(ROOT, to).startsWith('..')) fs.rmSync(to); });"
    - 'note.innerHTML = JSON.stringify(location.hash.length);'
    - 'note.textContent = location.hash;'
    - "location.href = '/search?q=' + encodeURIComponent(location.hash);"
