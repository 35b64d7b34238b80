languages: [java, kotlin]
calls:
  blocks:
    - 'Thread.sleep()'
    - 'runBlocking()'
    - 'coroutines.runBlocking()'
  opens:
    - '{FileInputStream,FileOutputStream,FileReader,FileWriter,RandomAccessFile,Socket,ServerSocket,ZipFile,JarFile}()'
    - 'Files.{new*,lines,list,walk}()'
    - '{DriverManager,*DataSource}.getConnection()'
  borrows:
    - '*.{load,copy,transferTo}()'
  pure:
    - '*.{trim,strip}() unless 0'
    - '*.{toLowerCase,toUpperCase,lowercase,uppercase,substring,replaceFirst,sorted,sortedBy}()'
    - '*.{plus,minus}{Years,Months,Weeks,Days,Hours,Minutes,Seconds}()'
    - 'String.{replace,replaceAll,concat,format}()'
    - '{BigDecimal,BigInteger}.{add,subtract,multiply,divide,negate,abs,setScale}()'
    - '?*.{trim,strip}()'
