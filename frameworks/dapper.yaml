languages: [csharp]
imports: [Dapper]
sinks:
  sql: ['*Connection.{Query*,Execute*}(0|sql)', 'CommandDefinition(0)']
examples:
  bad:
    - sink: sql
      code: |
        using Dapper;
        class A : Controller {
          IDbConnection store;
          public object F(string name) => store.Query<User>("SELECT * FROM Users WHERE Name = '" + name + "'");
        }
  good:
    - |
      using Dapper;
      class A : Controller {
        IDbConnection store;
        public object F(string name) => store.Query<User>("SELECT * FROM Users WHERE Name = @name", new { name });
      }
