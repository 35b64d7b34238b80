# With Rocket, whose routes are declared alike.
languages: [rust]
imports: [actix_web, rocket]
types:
  wrapper: ['web.{Path,Query,Form,Json}']
parameters:
  request: ['web.{Path,Query,Form,Json}', '{Query,Form,Json}']
  trusted: ['{State,Data,ReqData,Session,Identity,*Request,PathBuf}']
routes:
  - { annotation: ['{,*.}{get,post,put,delete,patch}'], parameters: [request, ...] }
examples:
  bad:
    - sink: path
      code: |
        use actix_web::{get, web};
        #[get("/{name}")]
        async fn f(name: web::Path<String>) { std::fs::read(format!("/d/{}", name.into_inner())); }
  good:
    - |
      use actix_web::{get, web};
      #[get("/")]
      async fn f(folder: web::Data<String>) { std::fs::read(format!("{folder}/a")); }
