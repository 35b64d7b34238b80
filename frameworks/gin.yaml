languages: [go]
imports: [github.com/gin-gonic/gin]
sources:
  request:
    - 'gin.Context.{Query,DefaultQuery,GetQuery,QueryArray,QueryMap,Param,PostForm,DefaultPostForm,GetPostForm,PostFormArray,PostFormMap,FormFile,MultipartForm,GetHeader,Cookie,GetRawData}()'
    - 'gin.Context.{Bind*,ShouldBind*,MustBindWith}(0)'
sinks:
  path: ['gin.Context.{File,FileAttachment}(0)']
  upload: ['*.SaveUploadedFile(1)']
  redirect: ['gin.Context.Redirect(1)', 'gin.Context.Header(1) if location']
  html: ['?{gin.Context.Data,Writer.Write,Writer.WriteString}(last)']
routes:
  - { call: ['*.{GET,POST,PUT,PATCH,DELETE,Any}'], group: [Group], use: [Use] }
examples:
  bad:
    - sink: path
      code: |
        package a
        import "github.com/gin-gonic/gin"
        func f(c *gin.Context) { c.File("/srv/" + c.Query("name")) }
    - sink: path
      code: |
        package a
        import "github.com/gin-gonic/gin"
        type In struct { A string }
        func f(c *gin.Context) { var in In; c.ShouldBindJSON(&in); os.Remove(in.A) }
  good:
    - |
      package a
      import "github.com/gin-gonic/gin"
      type In struct { A int }
      func f(c *gin.Context) { var in In; c.BindJSON(&in); os.Remove(fmt.Sprint(in.A)) }
    - |
      package a
      import "github.com/gin-gonic/gin"
      func f(c *gin.Context) { c.String(200, "Hello %s", c.Query("name")) }
