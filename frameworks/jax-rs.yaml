languages: [java, kotlin]
imports: [javax.ws.rs, jakarta.ws.rs]
sinks:
  redirect: ['Response.{seeOther,temporaryRedirect}(0)']
parameters:
  request: ['{Query,Path,Form,Header,Cookie,Matrix}Param']
routes:
  - { annotation: ['{GET,POST,PUT,DELETE,PATCH}'], prefix: [Path] }
examples:
  bad:
    - sink: path
      code: 'import jakarta.ws.rs.*; class A { @GET @Path("{n: [0-9]+}/{a: .+}") void f(@PathParam("a") String a) { new FileReader(a); } }'
    - {
        sink: path,
        code: 'import jakarta.ws.rs.*; class A { @GET void f(@QueryParam("a") String a) { new FileReader(a); } }',
      }
  good:
    - 'import jakarta.ws.rs.*; class A { @GET @Path("{id: \\d{1,9}}") void f(@PathParam("id") String a) { new FileReader(a); } }'
    - 'import jakarta.ws.rs.*; class A { @GET void f(@QueryParam("a") int a) { new FileReader("page" + a); } }'
