languages: [go]
imports: [github.com/labstack/echo]
sources:
  request:
    [
      'Context.{Param,QueryParam,QueryParams,QueryString,FormValue,FormParams,FormFile,Cookie}()',
      'Context.{Param,QueryParam,FormValue}Or()',
      'Context.Bind(0)',
    ]
sinks:
  path: ['Context.{File,Attachment,Inline}(0)']
  redirect: ['Context.Redirect(1)']
  html: ['Context.{HTML,HTMLBlob}(1)']
routes:
  - { call: ['*.{GET,POST,PUT,PATCH,DELETE,Any}'], handlerFirst: true, group: [Group], use: [Use] }
examples:
  bad:
    - sink: html
      code: |
        package a
        import "github.com/labstack/echo/v4"
        func f(c echo.Context) error { return c.HTML(200, "Hello " + c.QueryParam("name")) }
  good:
    - |
      package a
      import "github.com/labstack/echo/v4"
      func f(c echo.Context) error { return c.String(200, c.QueryParam("name")) }
