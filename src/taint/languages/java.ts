import type { Library } from '../vocabulary.ts';

/** Java and Kotlin. */
export const java: Library = {
  sources: {
    request: [
      '{HttpServletRequest,ServletRequest,StaplerRequest,WebRequest,request,req}.{getParameter*,getHeader*,getQueryString,getRequestURI,getRequestURL,getPathInfo,getServletPath,getCookies,getInputStream,getReader,getPart*,queryParams,params}()',
      '*.{getOriginalFilename,getSubmittedFileName}()',
      'call.{parameters,receive,receiveText,receiveParameters}',
      'request.queryParameters',
      '{ctx,RoutingContext}.{queryParam,pathParam,formParam}()',
    ],
    archive: [
      '{*ZipEntry,*JarEntry,*ArchiveEntry,TarEntry,getNextEntry,nextEntry,getNext*Entry}.{getName,name}',
      '?{entry,ze}.{getName,name}',
      'FileHeader.getFileName()',
    ],
  },
  sinks: {
    shell: ['{getRuntime,Runtime}.exec(0)'],
    program: ['{ProcessBuilder,*.ProcessBuilder,ProcessBuilder.command}(0+)'],
    option: ['{ProcessBuilder,*.ProcessBuilder,ProcessBuilder.command,*.launchCommand*}(0+)'],
    sql: [
      '{Statement,createStatement}.{execute,executeQuery,executeUpdate,addBatch}(0)',
      '*.{prepareStatement,prepareCall,createNativeQuery,createSQLQuery,rawQuery,execSQL}(0)',
      '*JdbcTemplate.{query*,update,execute,batchUpdate}(0)',
      '?*.{execute*,query*,update,createQuery,exec}(0)',
    ],
    code: [
      '{ScriptEngine,getEngineByName,engine,MVEL,Interpreter}.eval(0)',
      'GroovyShell.{evaluate,parse}(0)',
      '*.{parseExpression,createValueExpression,buildConstraintViolationWithTemplate}(0)',
      'Ognl.{getValue,setValue}(0)',
      '{InitialContext,DirContext}.lookup(0)',
    ],
    template: ['{Velocity,VelocityEngine}.evaluate(3)'],
    reflection: ['{Class.forName,*.loadClass}(0)'],
    path: [
      '{,*.}{FileInputStream,FileOutputStream,FileReader,FileWriter,RandomAccessFile,FileSystemResource,ClassPathResource}(0)',
      'Files.{read*,write*,new*,delete*,create*,lines,list,walk}(0)',
      'Files.{copy,move}(0,1)',
      '{File,Path,toFile,resolve,getParentFile}.{mkdir,mkdirs,delete,createNewFile,listFiles,readText,readBytes,writeText,writeBytes,outputStream}(this)',
      'FileUtils.{read*,write*,delete*,force*,copy*}(0,1)',
      '*.{getResource,getResourceAsStream,createRelative,getRequestDispatcher}(0)',
    ],
    join: ['{,*.}File(1)', '{Paths.get,Path.of}(1+)', '{Path,toPath,*Dir,*Path,root}.resolve(0)'],
    upload: ['*.transferTo(0)'],
    html: [
      '{getWriter,getOutputStream,JspWriter}.{print,println,write,append,printf}(*)',
      '?*.{print,println,write,respondText,body,ok}(0)',
    ],
    url: [
      '*.{openConnection,openStream}(this)',
      '{,*.}{HttpGet,HttpPost}(0)',
      'RestTemplate.{getFor*,postFor*,exchange}(0)',
      '{Jsoup.connect,newBuilder.uri,Builder.url,HttpRequest.newBuilder}(0)',
    ],
    redirect: [
      '*.{sendRedirect,sendRedirect2,respondRedirect}(0)',
      '{,*.}RedirectView(0)',
      '*.{setHeader,addHeader}(1) if location',
    ],
    deserialise: [
      '{,*.}{ObjectInputStream,XMLDecoder}(0)',
      '{XStream.fromXML,Yaml.load,SerializationUtils.deserialize}(0)',
    ],
    regex: ['{Pattern.compile,Regex}(0)'],
    query: ['{XPath,newXPath}.{evaluate,compile}(0)', '{*DirContext,*LdapContext}.search(1)'],
  },
  sanitisers: { html: ['{Encode.*,Jsoup.clean}()'], path: ['{File,FilenameUtils}.getName()'] },
  requestAnnotations:
    /^(Request(Param|Body|Header|Part)|PathVariable|CookieValue|(Query|Path|Form|Header)Param|QueryParameter|(Request|Get|Post|Put|Delete|Patch)Mapping)$/,
  implicitThis: true,
  isPrivate: (_, modifiers) => modifiers.includes('private') || modifiers.includes('internal'),
};
