languages: [go]
imports: [github.com/go-chi]
sources:
  request: ['render.{Bind,DecodeJSON}(1)']
routes:
  - call: ['{Router,Mux,NewRouter,With}.{Get,Post,Put,Patch,Delete}']
    group: [Route, Group, Mount]
    use: [Use, With]
examples:
  bad:
    - sink: program
      code: |
        package a
        import "github.com/go-chi/chi/v5"
        func f(r *http.Request) { exec.Command("sh", "-c", "ping " + chi.URLParam(r, "host")) }
  good:
    - |
      package a
      import "github.com/go-chi/chi/v5"
      func f(r *http.Request) { exec.Command("ping", "--", chi.URLParam(r, "host")) }
