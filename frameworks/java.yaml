# The standard library, with the utilities that most projects have.
languages: [java, kotlin]
sources:
  archive:
    - '{*ZipEntry,*JarEntry,*ArchiveEntry,TarEntry,getNextEntry,nextEntry,getNext*Entry}.{getName,name,toString}'
    - '{*ZipFile,JarFile}.{entries,getEntries,stream}()'
    - '?{entry,ze,zipEntry,tarEntry,jarEntry}.{getName,name}'
    - 'FileHeader.getFileName{,String,W}()'
    - '{TarArchiveEntry,TarEntry}.getLinkName()'
sinks:
  shell: ['{Runtime.exec,RuntimeUtil.exec*}(0)', '?exec.CommandLine.parse(0)', '*.{cmdAsSingleString,commandSplit}(0)']
  environment: ['Runtime.exec(1)']
  program: ['{ProcessBuilder,ProcessBuilder.command,launch.cmds}(0+)']
  option: ['{ProcessBuilder,ProcessBuilder.command}(0+)']
  sql:
    - 'Statement.{execute,executeQuery,executeUpdate,executeLargeUpdate,addBatch}(0)'
    - '*.{prepareStatement,prepareCall,nativeSQL,rawQuery,execSQL}(0)'
    - '?*.{execute*,query*,update,createQuery,exec}(0)'
    - '{*QueryWrapper,*UpdateWrapper,wrapper}.{last,apply,having,orderByAsc,orderByDesc}(0)'
  code:
    - '{*ScriptEngine,getEngineBy*,engine,MVEL,Interpreter}.eval(0)'
    - '{GroovyShell.run,ExpressRunner.execute,PythonInterpreter.exec,PythonInterpreter.eval,JXPathContext.getValue}(0)'
    - 'Context.evaluateString(1)'
    - 'GroovyShell.{evaluate,parse}(0)'
    - '{GroovyClassLoader.parseClass,Eval.me,MVEL.compileExpression,AviatorEvaluator.execute,ELProcessor.eval}(0)'
    - 'JexlEngine.create{Expression,Script}(0)'
    - '{*ExpressionParser,*parser}.{parseExpression,parseRaw}(0)'
    - '*.{createValueExpression,buildConstraintViolationWithTemplate}(0)'
    - '{createInterpolator.replace,TextParseUtil.translateVariables}(0)'
    - 'Ognl.{getValue,setValue,parseExpression}(0)'
    - '{MVEL.evalToString,MVEL.evalToBoolean,TemplateRuntime.eval,AviatorEvaluator.compile,Compilable.compile,JXPathContext.iterate}(0)'
    - '{InitialContext,InitialDirContext,DirContext,naming.Context,JndiTemplate}.{lookup,doLookup}(0)'
  template:
    [
      '{Velocity,VelocityEngine}.evaluate(3)',
      'freemarker.template.Template(1)',
      '{Jinjava.render,*TemplateEngine.createTemplate,PebbleEngine.getLiteralTemplate,Handlebars.compileInline}(0)',
      'StringTemplateLoader.putTemplate(1)',
    ]
  reflection: ['{Class.forName,*.loadClass}(0)']
  path:
    - '{FileInputStream,FileOutputStream,FileReader,FileWriter,RandomAccessFile,FileChannel.open}(0)'
    - 'Files.{read*,write*,new*,delete*,create*,lines,list,walk}(0)'
    - 'Files.{copy,move}(0,1)'
    - 'File.{exists,mkdir,mkdirs,delete,createNewFile,list,listFiles,renameTo,readText,readBytes,writeText,writeBytes,outputStream}(this)'
    - '{FileUtils,FileUtil}.{read*,write*,del*,force*,open*}(0)'
    - '{FileUtils.copyInputStreamToFile,FileUtils.copyToFile}(1)'
    - '{FileUtils,FileUtil}.{copy*,move*}(0,1)'
    - '{FileUtil.touch,FileUtil.mkdir,FileUtil.getInputStream,FileUtil.getOutputStream,FileUtils.cleanDirectory}(0)'
    - 'FilePath{,.child}.{read,readToString,write,copyFrom,delete,deleteRecursive}(this)'
    - '*.{getResource,getResourceAsStream}(0)'
  join:
    [
      'File(1)',
      '?File(0)',
      '{Paths.get,Path.of}(1+)',
      '{Path,*Dir,*Directory,*Folder,*Path,root}.resolve(0)',
      'FilePath.child(0)',
      '{*Util*,*Helper}.{path,file,getFile,newFile,concat}(1)',
    ]
  url:
    - '*.{openConnection,openStream}(this)'
    - '{ImageIO.read,IOUtils.toString,IOUtils.toByteArray,Resources.toString,Resources.toByteArray}(0) if java.net.URL'
    - '{java.net.Socket,FileUtils.copyURLToFile,JMXServiceURL,HttpPut,HttpDelete,HttpHead}(0)'
    - '{HttpGet,HttpPost,JwkProviderBuilder,UrlJwkProvider,Jsoup.connect,newBuilder.uri,Builder.url,HttpRequest.newBuilder}(0)'
    - '{HttpUtil.get,HttpUtil.post,HttpUtil.download*,GetMethod,PostMethod,DriverManager.getConnection}(0)'
  deserialise:
    [
      'ClassLoaderObjectInputStream(1)',
      '{ObjectInputStream,ObjectInputStreamEx,ConfigurableObjectInputStream,XMLDecoder,Hessian2Input,HessianInput,SerializationUtils.deserialize,ObjectUtil.deserialize,XmlUtil.readObjectFromXml}(0)',
      '?{Yaml.load,Yaml.loadAll,Yaml.loadAs,XStream.fromXML,XStream.unmarshal,Kryo.readClassAndObject}(0)',
    ]
  regex: ['{Pattern.compile,Regex}(0)']
  query:
    ['XPath.{evaluate,compile}(0)', '{*DirContext,*LdapContext,ctx}.search(0,1)', '*.{selectNodes,selectSingleNode}(0)']
sanitizers:
  number: ['{Integer,Long,Double,Float,Short}.{parse*,valueOf}()', '{BigDecimal,BigInteger}()']
  all:
    - '{Boolean.parseBoolean,UUID.fromString,LocalDate.parse,LocalDateTime.parse,Instant.parse}()'
    - '{DigestUtils.*,Hex.encodeHexString,FilenameUtils.getExtension}()'
    # Of an enumeration.
    - '*.valueOf()'
  html:
    - '{Encode.*,Jsoup.clean,HtmlUtils.htmlEscape*,StringEscapeUtils.escapeHtml*,StringEscapeUtils.escapeXml*}()'
    - '*.{encodeForHTML*,encodeForJavaScript}()'
    - '{URLEncoder.encode,*.writeValueAsString,*.toJson}()'
  url: ['URLEncoder.encode()']
  redirect: ['URLEncoder.encode()']
  path: ['{File,FilenameUtils}.getName()', 'Path.getFileName()', 'URLEncoder.encode()']
  sql: ['*.encodeForSQL()']
  shell: ['*.encodeForOS()']
  query: ['*.{encodeForLDAP,encodeForDN,encodeForXPath}()']
  regex: ['{Pattern.quote,Regex.escape}()']
propagators:
  same: ['{Optional.of,Optional.ofNullable,Objects.requireNonNull,Collections.list,Arrays.stream,Arrays.copyOf}(0)']
  passes:
    - '{String,String.valueOf,URI.create,InputStreamReader,BufferedReader,BufferedInputStream,ByteArrayInputStream,StringReader}(0)'
    - '{kryo.io.Input,GZIPInputStream,InflaterInputStream,DataInputStream,IOUtils.toByteArray,StreamUtils.copyToString,FilenameUtils.separatorsTo*}(0)'
    - '{IOUtils.toString,StringUtils.trim*,StringUtils.strip*,StringUtils.default*,StringUtils.substring*,StringUtils.cleanPath}(0)'
    - '{Base64.encodeBase64*,getEncoder.encode*,getUrlEncoder.encode*}(0)'
    - '*.relativize(0)'
    - '*.{toPath,toFile,toURI,toURL,toAbsolutePath,toRealPath,getParentFile}(this)'
    - '*.{getCanonicalPath,getCanonicalFile,getAbsolutePath,getAbsoluteFile}(this)'
    - '{StringBuilder,StringBuffer}.{replace,insert,delete}(this,last)'
  decodes:
    ['{URLDecoder.decode,Base64.decodeBase64,getDecoder.decode,getUrlDecoder.decode,StringEscapeUtils.unescape*}(0)']
  concat: ['{StringBuilder,StringBuffer,URL,URI}(0+)']
  format: ['{String,MessageFormat}.format(0,1+)']
  path: ['{File,Paths.get,Path.of,FilenameUtils.concat,FileUtils.getFile}(0+)', '*.{resolve,createRelative}(this,0)']
  join: ['String.join(1,0)', 'StringUtils.join(0,1)']
  list:
    [
      '{ArgumentListBuilder,ArrayList,LinkedList,Vector,Arrays.asList,List.of,Set.of,Stream.of,listOf,mutableListOf,arrayOf}(0+)',
    ]
  map: ['{HashMap,LinkedHashMap,TreeMap,Hashtable,ConcurrentHashMap,mutableMapOf}(0+)']
  fill: ['*InputStream.read(0,this)']
checks:
  equals: ['{Objects,StringUtils}.equals(0,1)']
  matchesWhole: ['Pattern.matches(0,1)', '*.matches(0,this)']
  contains: ['StringUtils.contains*(0,1)']
  prefix: ['StringUtils.startsWith*(0,1)']
  local: ['{FileUtils,FilenameUtils}.directoryContains(1)', 'FileUtil.isSub(1)']
  valid: ['StringUtils.{isNumeric,isAlphanumeric,isAlpha}(0)']
  parses: ['{Integer.parseInt,Long.parseLong,UUID.fromString}(0)']
results:
  Runtime: ['Runtime.getRuntime()']
  Statement: ['*.createStatement()']
  XPath: ['*.newXPath()']
  File: ['*.{toFile,getParentFile,getCanonicalFile}()']
  Path: ['{*.toPath,Paths.get,Path.of,Path.resolve,Path.normalize}()']
examples:
  bad:
    - sink: markup
      proved: false
      code: |
        class A { String f(HttpServletRequest r) {
          StringBuilder page = new StringBuilder("<p>");
          page.append(r.getParameter("a"));
          return page.toString();
        } }
    - sink: statement
      proved: false
      code: |
        class A { void f(HttpServletRequest r) {
          StringBuilder filter = new StringBuilder("from Note where id > 0");
          filter.append(" and title = '").append(r.getParameter("a"));
        } }
    - sink: url
      code: |
        import java.net.URL;
        class A { @GetMapping("/") void f(@RequestParam String a) { IOUtils.toString(new URL(a), "UTF-8"); } }
    - sink: shell
      code: 'class A { void f(HttpServletRequest r) { Runtime.getRuntime().exec("ls " + r.getParameter("a")); } }'
    - sink: path
      code: 'class A { void f(HttpServletRequest r) { new java.io.FileReader(new File(r.getParameter("a"))); } }'
    - sink: path
      code: |
        class A { void f(HttpServletRequest r, String start) {
          String name = r.getParameter("a").replace("/", File.separator);
          if (name.startsWith(start)) new FileReader(name);
        } }
  good:
    - |
      class A { void f(HttpServletRequest r) {
        String name = r.getParameter("a");
        if (!StringUtils.contains(name, "..")) new FileReader("/srv/" + name);
      } }
    - |
      class A { void f(HttpServletRequest r) {
        String name = r.getParameter("a");
        new FileReader("/srv/logo" + name.substring(name.lastIndexOf('.')));
      } }
    - |
      class A { void f(HttpServletRequest request) { IOUtils.toString(request.getInputStream(), "UTF-8"); } }
    - |
      class A { void f(HttpServletRequest r, Path root) {
        Path file = root.resolve(r.getParameter("a")).normalize();
        if (file.startsWith(root)) Files.readString(file);
      } }
    - 'class A { void f(HttpServletRequest r) { new ProcessBuilder("ls", r.getParameter("a")); } }'
    - |
      class A { void f(HttpServletRequest r) {
        Map<String, String> names = new HashMap<>();
        names.put("theirs", r.getParameter("a"));
        names.put("ours", "notes.txt");
        new FileReader(names.get("ours"));
      } }
