# Strings, collections and numbers, which every language names alike. In `propagators`, `checks` and `types`, letter
# case and underscores do not count.
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
sinks:
  html: ['@unescaped(0)']
  # Helpers that are given a command line, or the arguments of git and its kin.
  command:
    [
      '?{,*.}{exec*,Exec*,*Exec,*Shell,*Cmd,*Command,*_cmd,*_command,run,Run,run_c*,run_shell*,runC*,RunC*,runShell*,shell,Shell,sh,sudo,system}(0)',
    ]
  arguments:
    [
      '?{,*.}{launch*,run,Run,run_command,runCommand,RunCommand,exec,Exec,execute,Execute,git,_git,runGit*,run_git*,execGit*,gitCmd,gitCommand,NewCommand,AddArguments}(0+)',
    ]
sanitizers:
  number:
    - '{round,floor,ceil,abs}()'
    - '*.{indexOf,lastIndexOf,IndexOf,compareTo,toFixed,hashCode,getTime}()'
    - '*.{toInt,toLong,toDouble,toFloat,toIntOrNull,toLongOrNull,toBigDecimal,intValue,longValue}()'
    - 'Math.*()'
  all:
    # The size of what has already arrived is never too large.
    - '*.{length,Length,size,count,Count,len,bytesize}'
    - '{len,count,sizeof}()'
    - '*.{toBoolean,toISOString,isoformat,strftime,hexdigest,digest,toEpochMilli}()'
    - '*.{equals,equalsIgnoreCase,includes,contains,startsWith,endsWith,test,exists}()'
propagators:
  same:
    - '*.{trim,trimStart,trimEnd,trimLeft,trimRight,strip,lstrip,rstrip,chomp}(this)'
    - '*.{lower,upper,toLower,toUpper,toLowerCase,toUpperCase,toLowerInvariant,lowercase,uppercase,downcase,upcase}(this)'
    - '*.{unwrap,expect,clone,copy,dup,toOwned,asRef,asStr,into,freeze,presence,orElseThrow}(this)'
    - '*.{orElse,unwrapOr,unwrapOrDefault}(this,0)'
    - '*.{toArray,toList,toA,toH,toDict,dict,stream,iter,intoIter,iterator,collect,asSequence,sort,sorted,reverse,reversed,distinct,flatten,flat}(this)'
  passes:
    - '*.{toString,toS,substring,substr,subSequence,charAt,getBytes,toCharArray,asBytes,encode,decode,normalize}(this)'
    - '*.{split,rsplit,splitlines,lines,partition,slice,padStart,padEnd,capitalize,title,intern,removePrefix,removeSuffix}(this)'
    - '*.{read,readLine,readToEnd,readAllBytes,text}(this)'
  concat: ['*.{concat,plus}(this,0+)']
  format: ['*.{format,formatted}(this,*)']
  replace: ['*.{replace,replaceAll,gsub,gsub!,tr}(this,0,1)']
  replaceFirst: ['*.{replaceFirst,sub,sub!}(this,0,1)']
  join: ['*.{join,joinToString}(this,0)']
  get: ['*.{get,getOrDefault,fetch,getlist,getAll,getFirst,at,dig}(this,0,1)']
  element: ['*.{values,first,last,shift,peek,poll,next,nextElement,find,firstOrDefault,firstOrNull,findFirst}(this)']
  keys: ['*.{keys,keySet}(this)']
  entries: ['*.{entries,entrySet,items}(this)']
  add: ['*.{push,add,offer,pushBack,addLast}(this,0+)']
  addAll: ['*.{addAll,addRange,extend}(this,0)']
  prepend: ['*.{unshift,addFirst}(this,0+)']
  append: ['*.{append,appendLine,writeString,pushStr}(this,0)']
  put: ['*.{put,set,putIfAbsent,setProperty,setdefault}(this,0,1)']
  remove: ['*.{remove,removeAt,pop}(this,0)']
  each:
    ['*.{forEach,each,eachWithIndex,eachPair,eachLine,some,every,any,all,any?,all?,reduce,also,tap,ifPresent}(this)']
  transform: ['*.{map,flatMap,mapNotNull,select}(this)']
  filter: ['*.{filter,where}(this)']
  then: ['*.{then,let,use,andThen}(this)']
checks:
  equals: ['*.{equals,equalsIgnoreCase,eql?}(this,0)']
  contains: ['*.{includes,include?,contains,containsKey,has,hasKey,hasOwnProperty,key?,hasKey?,member?}(this,0)']
  position: ['*.{indexOf,lastIndexOf,index}(this,0)']
  prefix: ['*.{startsWith,startWith?,isRelativeTo}(this,0)']
  suffix: ['*.{endsWith,endWith?}(this,0)']
  search: ['*.{test,exec,match,match?,search,isMatch,matchString,containsMatchIn}(this,0)']
  every: ['*.{every,all,all?,allMatch}(this)']
  some: ['*.{some,any,any?,anyMatch}(this)']
types:
  number:
    - '{int,uint,integer,long,ulong,short,float,double,decimal,number,bigint,BigDecimal,BigInteger,size_t}'
    - '{int,uint,float,i,u,f}{8,16,32,64}'
    - '{usize,isize}'
  closed:
    [
      '{bool,boolean,UUID,Guid,Date,DateTime,DateTimeOffset,LocalDate,LocalDateTime,Instant,Duration,Literal,Enum,IntEnum,StrEnum}',
    ]
  text: ['{string,str,CharSequence,StringBuilder,StringBuffer,Map,HashMap,Dictionary,dict}']
  wrapper:
    ['{Array,List,ArrayList,LinkedList,Set,HashSet,Collection,Enumeration,Sequence,IEnumerable,Vec,Optional,Option}']
examples:
  bad:
    - { sink: code, code: "app.get('/', (req, res) => eval([req.query.a.trim()].map((it) => it + ';').join('')));" }
  good:
    - "app.get('/', (req, res) => eval('size = ' + req.query.a.length));"
