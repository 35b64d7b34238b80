languages: [go]
calls:
  opens:
    - 'os.{Open,OpenFile,Create,CreateTemp}()'
    - 'net.Dial*()'
    - '{http,http.Client,http.DefaultClient}.{Get,Post,PostForm,Do}()'
    - '{*db,tx,sql.Conn,sql.Stmt}.{Query,QueryContext}()'
  borrows:
    - '*.{ReadAll,Copy,NewScanner,NewDecoder,NewEncoder,Fprint*}()'
  pure:
    - '{strings,bytes}.{Trim*,To*,Replace,ReplaceAll}()'
    - '{filepath,path}.{Clean,Join}()'
    - 'context.WithValue()'
    - 'time.Time.{Add,AddDate,UTC,In,Truncate}()'
    - 'fmt.{Errorf,Sprintf}()'
    - 'errors.{New,Wrap,Wrapf}()'
