languages: [go]
imports: [github.com/gofiber/fiber]
sources:
  request:
    [
      'Ctx.{Query,Queries,Params,FormValue,FormFile,Cookies,Get,Body,OriginalURL}()',
      'Ctx.{BodyParser,QueryParser,ParamsParser}(0)',
      'Ctx.Bind.{Body,JSON,Form,Query,URI,Header,Cookie}(0)',
    ]
sinks:
  path: ['Ctx.{SendFile,Download}(0)']
  upload: ['Ctx.SaveFile(1)']
  redirect: ['Ctx.Redirect{,.To}(0)']
routes:
  - { call: ['{App,Router,New,Group}.{Get,Post,Put,Patch,Delete,All}'], group: [Group], use: [Use] }
examples:
  bad:
    - sink: path
      code: |
        package a
        import "github.com/gofiber/fiber/v2"
        func f(c *fiber.Ctx) error { return c.SendFile(c.Query("name")) }
  good:
    - |
      package a
      import "github.com/gofiber/fiber/v2"
      func f(c *fiber.Ctx) error { return c.SendFile(fmt.Sprint(c.QueryInt("page"))) }
