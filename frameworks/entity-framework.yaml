# FromSql, ExecuteSql and their Interpolated forms bind what is interpolated, and are no sinks.
languages: [csharp]
sinks:
  sql:
    [
      '*.{FromSqlRaw,ExecuteSqlRaw,ExecuteSqlRawAsync,SqlQueryRaw,ExecuteStoreQuery,ExecuteStoreCommand,CreateSQLQuery}(0)',
      '?*.{SqlQuery,ExecuteSqlCommand}(0) unless $"',
    ]
examples:
  bad:
    - sink: sql
      code: |
        class A : Controller {
          public object F(string name) => db.Users.FromSqlRaw($"SELECT * FROM Users WHERE Name = '{name}'");
        }
  good:
    - |
      class A : Controller {
        public object F(string name) => db.Users.FromSqlInterpolated($"SELECT * FROM Users WHERE Name = {name}");
      }
    - |
      class A : Controller {
        public object F(string name) => db.Users.FromSqlRaw("SELECT * FROM Users WHERE Name = {0}", name);
      }
