# Drivers and query builders whose methods differ from those of database/sql.
languages: [go]
imports: [github.com/jmoiron/sqlx, github.com/jackc/pgx, github.com/Masterminds/squirrel]
sinks:
  sql:
    - '{DB,Tx}.{Queryx,QueryRowx,MustExec,NamedExec,NamedQuery,Preparex}(0)'
    - 'sqlx.{DB,Tx}.{Get,Select,QueryxContext,QueryRowxContext,NamedExecContext}(1)'
    - 'sqlx.{DB,Tx}.{GetContext,SelectContext}(2)'
    - '{Pool,pgx.Conn,pgx.Tx,pgx.*.Conn,pgx.*.Tx}.{Query,QueryRow,Exec}(1)'
    - 'squirrel.Expr(0)'
examples:
  bad:
    - sink: sql
      code: |
        package a
        import (
          "net/http"
          "github.com/jmoiron/sqlx"
        )
        func f(db *sqlx.DB, r *http.Request) {
          db.Select(&users, "SELECT * FROM users ORDER BY " + r.FormValue("sort"))
        }
  good:
    - |
      package a
      import (
        "net/http"
        "github.com/jmoiron/sqlx"
      )
      func f(db *sqlx.DB, r *http.Request) {
        db.Get(&user, "SELECT * FROM users WHERE id = $1", r.FormValue("id"))
      }
