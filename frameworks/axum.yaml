languages: [rust]
imports: [axum, axum_extra]
sources:
  request: ['{Multipart.next_field,Field}.file_name()', 'HeaderMap.get()']
sinks:
  path: ['ServeFile.new(0)']
types:
  wrapper: ['extract.{Path,Query,Form,Json}', 'axum.{Form,Json}']
parameters:
  request: ['extract.{Path,Query,Form,Json,RawQuery,OriginalUri}', '{Query,Form,Json}']
routes:
  - { call: ['*.route'], group: [nest, merge], wrap: [layer, route_layer] }
examples:
  bad:
    - sink: path
      code: |
        use axum::extract::Path;
        async fn f(Path(name): Path<String>) { std::fs::read(format!("/d/{name}")); }
    - sink: html
      code: |
        use axum::{extract::Query, response::Html};
        struct Search { text: String }
        async fn f(Query(search): Query<Search>) -> Html<String> { Html(format!("<b>{}</b>", search.text)) }
  good:
    - |
      use axum::extract::{Path, Query};
      struct Page { number: u32 }
      async fn list(Path((shop, id)): Path<(u32, Uuid)>, Query(page): Query<Page>) {
          sqlx::query(&format!("SELECT * FROM t WHERE a = {shop} AND b = '{id}' LIMIT {}", page.number));
      }
    - |
      use axum::extract::Path;
      async fn f(Path(id): Path<u32>) { std::fs::read(format!("/d/{id}")); }
