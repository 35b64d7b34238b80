languages: [go]
imports: [gorm.io/gorm, github.com/jinzhu/gorm]
sinks:
  sql:
    - 'DB.{Raw,Exec,Order,Group,Having,Joins,InnerJoins,Table,Select,Distinct,Pluck}(0)'
    - 'DB.{Where,Or,Not}(0)'
    - 'DB.{First,Last,Take,Find,Delete}(1)'
    - 'gorm.Expr(0)'
results:
  gorm.io/gorm.DB:
    [
      'gorm.Open()',
      'DB.{Model,Table,Where,Or,Not,Select,Joins,Preload,Order,Group,Limit,Offset,WithContext,Session,Debug,Unscoped,Begin,Scopes}()',
    ]
examples:
  bad:
    - sink: sql
      code: |
        package a
        import (
          "net/http"
          "gorm.io/gorm"
        )
        func f(db *gorm.DB, r *http.Request) {
          db.Model(&User{}).Where("name = '" + r.FormValue("name") + "'").Find(&users)
        }
    - sink: sql
      code: |
        package a
        import (
          "net/http"
          "gorm.io/gorm"
        )
        func f(db *gorm.DB, r *http.Request) {
          db.Limit(9).Order(r.FormValue("sort")).Find(&users)
        }
    - sink: sql
      code: |
        package a
        import (
          "net/http"
          "gorm.io/gorm"
        )
        func f(db *gorm.DB, r *http.Request) {
          db.First(&user, r.FormValue("id"))
        }
  good:
    - |
      package a
      import (
        "net/http"
        "gorm.io/gorm"
      )
      func f(db *gorm.DB, r *http.Request) {
        db.Where("name = ?", r.FormValue("name")).First(&user, "id = ?", r.FormValue("id"))
      }
    - |
      package a
      import (
        "net/http"
        "gorm.io/gorm"
      )
      func f(db *gorm.DB, r *http.Request) {
        db.Where(&User{Name: r.FormValue("name")}).Find(&users)
      }
    - |
      package a
      import (
        "net/http"
        "gorm.io/gorm"
      )
      func f(db *gorm.DB, r *http.Request) {
        like := User{Name: r.FormValue("name")}
        db.Where(&like).Find(&users)
      }
