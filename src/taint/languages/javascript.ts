import type { Library } from '../vocabulary.ts';

const FS = '{fs,fs-extra,graceful-fs,fse,fsp,fs.promises,fsPromises}';
const RESPONSE = '{res,resp,response,reply,ServerResponse}';
const CHILD = '{child_process,childProcess,cp}';

export const javascript: Library = {
  sources: {
    request: [
      '{req,request}.{query,body,params,param,cookies,signedCookies,originalUrl,payload,files,file,rawBody,nextUrl}',
      'req.{url,path,headers,header,get,hostname,on,json,text,formData,queries}',
      '?request.{url,path,headers,json,formData}',
      '?req.{url*,path*,*Url,*Path}',
      'ctx.{query,params,querystring,path,url,originalUrl,headers,cookies}',
      'event.{queryStringParameters,pathParameters}',
    ],
    page: [
      'location.{href,hash,search,pathname}',
      'document.{URL,documentURI,referrer,cookie}',
      'window.name',
      '{useSearchParams,useParams}()',
      '{router,route}.{query,params}',
      '?{event,evt,e}.data',
    ],
    archive: ['{entry,zipEntry}.{path,fileName,entryName,linkpath}', '?{entry.header,header}.{name,linkname}'],
    stored: [
      `${FS}.{readdir,readdirSync}()`,
      '*.{val,text,getAttribute,attr}()',
      '*.{textContent,innerText,dataset}',
      '{input,target,textarea,getElementById,querySelector}.value',
      '{file,files.*}.name',
      '{$,$*,jQuery}.data()',
    ],
  },
  sinks: {
    shell: [
      `${CHILD}.{exec,execSync,execAsync}(0)`,
      `${CHILD}.{spawn,spawnSync,execFile,execFileSync}(0,1) if shell`,
      '{shelljs,shell,sudo-prompt,child-process-promise}.exec(0)',
      'execa.{shell,shellSync,command,commandSync,execaCommand}(0)',
      '{exec,execSync}(0)',
      '_.{execSync,execAsync,execPromise}(0)',
    ],
    program: [`${CHILD}.{spawn,spawnSync,execFile,execFileSync,fork}(0,1)`, '{execa,cross-spawn}(0,1)'],
    option: [`${CHILD}.{spawn,spawnSync,execFile,execFileSync}(0,1)`, '{execa,cross-spawn}(0,1)'],
    sql: [
      '?*.{query,execute,exec,run,all,get,each,prepare,raw,any,one,many,none,unsafe}(0,text,sql)',
      '?{query,execute}(0)',
      '*.{whereRaw,havingRaw,orderByRaw,joinRaw,$queryRawUnsafe,$executeRawUnsafe}(0)',
      '{knex.raw,sequelize.literal,sequelize.query}(0)',
      '{db,pool,connection,conn,createConnection,createPool}.query(0)',
    ],
    nosql: ['?*.{findOne,findOneAndUpdate,findOneAndDelete,updateOne,updateMany,deleteOne,deleteMany}(0)'],
    code: [
      '{eval,execScript,window.eval,global.eval,globalThis.eval}(0)',
      'Function(*)',
      '{safe-eval,safer-eval,node-eval,mathjs.evaluate}(0)',
      'vm.{runInContext,runInNewContext,runInThisContext,Script,compileFunction,createScript}(0)',
      '$where:',
    ],
    template: [
      '{ejs,pug,jade,handlebars,nunjucks,dot,lodash,underscore,_._}.{render,compile,renderString,template}(0)',
    ],
    path: [
      `${FS}.{readFile,writeFile,appendFile,readdir,open,unlink,rm,rmdir,mkdir,mkdirp,mkdirs,stat,lstat,chmod,remove,outputFile,readJson,ensureDir,exists,access}{,Sync,Async}(0)`,
      `${FS}.{rename,copyFile,copy,move,link,symlink}{,Sync}(0,1)`,
      `${FS}.{createReadStream,createWriteStream}(0)`,
      `${RESPONSE}.{sendFile,download}(0) unless root`,
      '{require,rimraf,mkdirp,rimraf.sync,mkdirp.sync}(0)',
    ],
    join: ['{path,upath,posix}.{join,resolve}(1+)'],
    upload: ['*.mv(0)'],
    html: [
      '*.{innerHTML,outerHTML,srcdoc}=',
      '__html:',
      'document.{write,writeln}(*)',
      '*.insertAdjacentHTML(1)',
      '*.{html,createContextualFragment,bypassSecurityTrustHtml,trustAsHtml}(0)',
      '?*.{append,prepend,before,after,replaceWith,wrap,createElement,parseHTML,setContent}(0)',
      '{$,jQuery,_.$,_.jQuery}(0)',
      '{$*,jQuery,$*.*}.{append,prepend,before,after,replaceWith}(0)',
      `${RESPONSE}.{send,write,end}(0)`,
      `${RESPONSE}.{status,type,code}.{send,end}(0)`,
      'ctx.body=',
    ],
    url: [
      '{fetch,node-fetch,axios,got,request,needle,superagent,ky,request-promise,undici.request}(0,url,uri)',
      '{axios,got,request,needle,superagent,ky,http,https}.{get,post,put,patch,delete,head,request,stream}(0,url,uri,host,hostname)',
      'page.goto(0)',
    ],
    redirect: [
      `${RESPONSE}.redirect(*)`,
      '{ctx,NextResponse,c,this,h}.redirect(0)',
      'res.location(0)',
      `${RESPONSE}.{setHeader,header,set}(1) if location`,
      '{window.location,document.location,location.href,location}=',
      'location.{assign,replace}(0)',
      `${RESPONSE}.writeHead(Location,location)`,
    ],
    deserialise: ['{node-serialize,serialize-to-js,funcster}.{unserialize,deserialize,deepDeserialize}(0)'],
    regex: ['RegExp(0)'],
    size: ['Buffer.{alloc,allocUnsafe}(0)', '*.repeat(0)'],
  },
  sanitisers: { html: ['he.encode()'], shell: ['{shell-escape,shell-quote.quote}()'] },
  requestAnnotations: /^(Query|Param|Body|Headers)$/,
  routers: [
    '{app,router,server,express,Router,fastify}.{get,post,put,patch,delete,all,use}',
    '{http,https}.createServer',
  ],
};
