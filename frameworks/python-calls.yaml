languages: [python]
calls:
  async:
    - 'asyncio.{sleep,wait,wait_for,to_thread}()'
    - 'httpx.AsyncClient.{get,post,put,patch,delete,request,aclose}()'
    - 'AsyncSession.{execute,commit,rollback,flush,refresh,delete,close,get,scalar,scalars}()'
  blocks:
    - 'time.sleep()'
    - '{requests,httpx}.{get,post,put,patch,delete,head,request}()'
    - '{requests.Session,httpx.Client}.{get,post,put,patch,delete,head,request}()'
    - 'urllib.request.{urlopen,urlretrieve}()'
    - 'subprocess.{run,call,check_call,check_output}()'
    - 'os.system()'
  opens:
    - 'open()'
    - '{io,codecs,gzip,tarfile}.open()'
    - 'socket.socket()'
    - '{sqlite3,psycopg,psycopg2,pymysql}.connect()'
    - 'aiohttp.ClientSession()'
  borrows:
    - '*.{load,safe_load,dump,reader,writer,DictReader,DictWriter,copyfileobj}()'
  pure:
    - '*.{strip,lstrip,rstrip,removeprefix,removesuffix}()'
    - '*.{lower,upper}() unless 0'
    - 'sorted()'
    - 'reversed()'
    - 'os.path.{join,abspath,normpath,realpath,expanduser}()'
    - 're.sub()'
