# The words of a struct's `validate` tag, and of Gin's `binding` tag. The struct's file need import neither.
languages: [go]
validator:
  number: [numeric, number]
  closed:
    [oneof, eq, boolean, uuid, uuid4, ulid, alpha, alphanum, hexadecimal, ip, ipv4, ipv6, hostname, fqdn, datetime]
examples:
  bad:
    - sink: sql
      code: |
        package a
        import "github.com/gin-gonic/gin"
        type In struct { Sort string `form:"sort" binding:"required"` }
        func f(c *gin.Context) { var in In; c.ShouldBind(&in); db.Query("SELECT * FROM t ORDER BY " + in.Sort) }
  good:
    - |
      package a
      import "github.com/gin-gonic/gin"
      type In struct { Sort string `form:"sort" binding:"required,oneof=name date"` }
      func f(c *gin.Context) { var in In; c.ShouldBind(&in); db.Query("SELECT * FROM t ORDER BY " + in.Sort) }
