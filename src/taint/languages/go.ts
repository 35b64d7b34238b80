import type { Library } from '../vocabulary.ts';

export const go: Library = {
  sources: {
    request: [
      '{Request,req}.{FormValue,PostFormValue,FormFile,Form,PostForm,MultipartForm,PathValue,Cookie,Referer,RequestURI}',
      'Request.URL.{Query,Path,RawQuery,RawPath}',
      '?Request.Header',
      'Request.Body',
      '{gin.Context,echo.Context,fiber.Ctx}.{Query,DefaultQuery,Param,Params,PostForm,QueryParam,FormValue,FormFile,GetHeader}()',
      '{mux.Vars,chi.URLParam,Params.ByName}()',
    ],
    archive: [
      '{tar.Header,zip.File,NewReader.Next,Reader.Next,Header,hdr}.{Name,Linkname}',
      '{OpenReader,zip.NewReader,zip.Reader,zip.ReadCloser}.File',
    ],
  },
  sinks: {
    program: ['{exec,execabs}.Command(0+)', '{exec,execabs}.CommandContext(1+)', '{syscall.Exec,os.StartProcess}(0)'],
    option: ['{exec,execabs}.Command(0+)', '{exec,execabs}.CommandContext(1+)'],
    sql: [
      '{DB,Tx,Conn,sql.Open}.{Query,QueryRow,Exec,Prepare,Raw,Queryx}(0)',
      '{DB,Tx,Conn,sql.Open}.{QueryContext,QueryRowContext,ExecContext,PrepareContext}(1)',
      '?*.{Query*,Exec*,Prepare*,Raw,Select*,Get,SQL}(0,1)',
      'DB.{Order,Group,Having}(0)',
    ],
    template: ['template.New.Parse(0)'],
    path: [
      '{os,ioutil}.{Open,OpenFile,Create,ReadFile,WriteFile,ReadDir,Remove,RemoveAll,Mkdir,MkdirAll,Chmod}(0)',
      'os.{Rename,Symlink,Link}(0,1)',
      'http.ServeFile(2)',
      '{gin.Context,echo.Context}.{File,FileAttachment}(0)',
    ],
    join: ['filepath.Join(1+)'],
    upload: ['*.SaveUploadedFile(1)'],
    html: ['template.{HTML,JS,HTMLAttr}(0)', '?{ResponseWriter.Write,fmt.Fprint*,io.WriteString}(*)'],
    url: [
      '{http,Client,DefaultClient}.{Get,Post,Head,PostForm}(0)',
      'http.NewRequest(1)',
      'http.NewRequestWithContext(2)',
    ],
    redirect: ['http.Redirect(2)', '{gin.Context,echo.Context}.Redirect(1)', 'Header.{Set,Add}(1) if location'],
    size: ['make(1,2)'],
  },
  binders: ['{gin.Context,echo.Context,fiber.Ctx}.{Bind*,ShouldBind*,BodyParser}'],
  sanitisers: { all: ['strconv.*()', 'securejoin.*()'] },
  isPrivate: (name) => /^[a-z_]/.test(name),
};
