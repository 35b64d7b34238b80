languages: [java, kotlin]
imports: [io.micronaut]
routes:
  - { annotation: ['annotation.{Get,Post,Put,Patch,Delete}', '{Get,Post,Put,Patch,Delete}'], prefix: [Controller] }
parameters:
  request: [QueryValue, PathVariable, Header, CookieValue]
examples:
  bad:
    - sink: path
      code: |
        import io.micronaut.http.annotation.*;
        class Files { @Get("/file") Object read(@QueryValue String name) { return new java.io.FileInputStream("/data/" + name); } }
  good:
    - |
      import io.micronaut.http.annotation.*;
      class Files { @Get("/file") Object read(@QueryValue int id) { return new java.io.FileInputStream("/data/" + id); } }
