# Its names are its own, so it needs no import to be told apart.
languages: [java, kotlin]
sources:
  request: ['*.getOriginalFilename()', 'MultipartFile.originalFilename']
sinks:
  sql: ['{*JdbcTemplate,JdbcOperations}.{query*,update,execute,batchUpdate}(0)', '{JdbcClient,DatabaseClient}.sql(0)']
  path: ['{FileSystemResource,ClassPathResource,UrlResource,*.createRelative}(0)', 'FileCopyUtils.copy(1)']
  upload: ['*.transferTo(0)']
  html: ['?*.{body,ok}(0)']
  url: ['RestTemplate.{getFor*,postFor*,exchange}(0)', '{WebClient,RestClient}.{create,*.uri}(0)']
  redirect: ['RedirectView(0)', '?ModelAndView(0)', 'HttpHeaders.setLocation(0)']
  query: ['LdapTemplate.search(1)']
parameters:
  request: ['Request{Param,Body,Header,Part}', '{PathVariable,CookieValue,ModelAttribute,QueryParameter}']
  trusted:
    - '{AuthenticationPrincipal,Current*,Value,RequestAttribute,SessionAttribute}'
    - '{*Request,*Response,*Session,*Context,*Exchange,*Service,Model,ModelMap,BindingResult,Errors,Principal,Authentication,Locale,Pageable,RedirectAttributes}'
routes:
  - annotation: ['{Request,Get,Post,Put,Delete,Patch}Mapping']
    prefix: [RequestMapping]
    parameters: [request, ...]
examples:
  bad:
    - sink: path
      proved: false
      code: |
        record Upload(String name, int size) {}
        class A { @PostMapping("/") void f(@RequestBody Upload upload) { new FileReader("/srv/" + upload.name()); } }
    - sink: html
      code: 'class A { @GetMapping(produces = "text/html") String f(@RequestParam String a) { return "Hello " + a; } }'
    - sink: sql
      code: |
        class A {
          JdbcTemplate notes;
          @PostMapping("/") void f(@RequestBody Filter filter) { notes.update("DELETE FROM t WHERE " + filter.getText()); }
        }
        class Filter { String text; }
  good:
    - |
      record Upload(String name, int size) {}
      class A { @PostMapping("/") void f(@RequestBody Upload upload) { new FileReader("/srv/" + upload.size()); } }
    - 'import jakarta.servlet.http.HttpServletRequest; class A { @GetMapping("/") void f(HttpServletRequest r) { new FileReader(r.getContextPath()); } }'
    - |
      class A {
        JdbcTemplate notes;
        @GetMapping("/") void f(@RequestParam Order order) { notes.query("SELECT * FROM t ORDER BY a " + order); }
      }
      enum Order { ASC, DESC }
