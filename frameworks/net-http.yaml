# Other frameworks hand out its request, so a file need not import it.
languages: [go]
sources:
  request:
    - '{Request,req}.{FormValue,PostFormValue,FormFile,Form,PostForm,MultipartForm,PathValue,Cookie,Cookies,Referer,UserAgent,BasicAuth,RequestURI}'
    - 'Request.URL.{Query,Path,RawQuery,RawPath,EscapedPath,RequestURI}'
    - '?Request.Header'
    - 'Request.Body'
    - '{mux.Vars,chi.URLParam,chi.*.URLParam,Params.ByName}()'
    - 'multipart.FileHeader.Filename'
    - '{multipart.Part,NextPart}.FormName()'
    - '{websocket.Conn,Upgrade}.ReadJSON(0)'
    - '{websocket.Conn,Upgrade}.ReadMessage()'
    - '?mime.ParseMediaType()'
    # Beego, Macaron, Iris, Revel and go-restful, and the contexts that projects wrap around them.
    - '{Ctx.Input.Param,Ctx.Input.Query,Controller.GetString,*Controller.Input,Request.PathParameter,Request.QueryParameter}()'
    - '{render.DecodeJSON,render.Decode,render.Bind,httpx.Parse}(1)'
    - '{Request.ReadEntity,Request.DecodeJsonPayload,iris.*.Context.ReadJSON}(0)'
    - 'RequestCtx.{RequestURI,QueryArgs,PostArgs,FormValue,PostBody,UserValue}()'
    - '?{*Context,*Controller}.{Query,QueryTrim,Param,Params,PathParam,FormString,FormValue,URLParam,GetString}()'
sinks:
  path: ['http.ServeFile(2)']
  html: ['?ResponseWriter.Write(0)']
  url:
    [
      '{http,http.Client,DefaultClient,httpClient,retryablehttp}.{Get,Post,Head,PostForm}(0)',
      'http.NewRequest(1)',
      'http.NewRequestWithContext(2)',
      'httputil.NewSingleHostReverseProxy(0)',
      '{resty.*.R,resty.Request}.{Get,Post}(0)',
    ]
  redirect:
    ['http.Redirect(2)', 'Header.{Set,Add}(1) if location', '{context.*Context,*Controller,RequestCtx}.Redirect(0)']
routes:
  - { call: ['*.{Handle,HandleFunc}'], group: [PathPrefix], use: [Use] }
examples:
  bad:
    - sink: redirect
      code: |
        package a
        import "net/http"
        func f(w http.ResponseWriter, r *http.Request) {
          if path := r.URL.Path; path[len(path)-1] == '/' { http.Redirect(w, r, path[:len(path)-1], 301) }
        }
    - sink: path
      code: |
        package a
        import "net/http"
        type Order struct { File string }
        func parse(r *http.Request, into any) { json.NewDecoder(r.Body).Decode(into) }
        func f(r *http.Request) { var order Order; parse(r, &order); os.Remove(order.File) }
    - sink: html
      proved: false
      code: |
        package a
        import "net/http"
        func f(w http.ResponseWriter, r *http.Request) { w.Write([]byte(r.FormValue("callback"))) }
    - sink: url
      code: |
        package a
        import "net/http"
        func f(r *http.Request) { http.Get(r.URL.Query().Get("url")) }
    - sink: redirect
      code: |
        package a
        import "net/http"
        func f(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("next"), 302) }
  good:
    - |
      package a
      import "net/http"
      func f(r *http.Request) { http.Get("https://shop.example/items/" + r.FormValue("id")) }
