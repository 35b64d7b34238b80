# Core and MVC. Their usings are often global, so a file need not have them.
languages: [csharp]
sources:
  request:
    - '{Request,HttpRequest}.{Query,QueryString,Form,Params,Headers,Cookies,Body,RouteValues,RawUrl,UserAgent,UrlReferrer,ReadFormAsync,ReadFromJsonAsync}'
    - 'Request[]'
    - 'Request.{Unvalidated,ServerVariables}'
    - '{IFormFile,HttpPostedFile,HttpPostedFileBase}.FileName'
sinks:
  path:
    [
      '{PhysicalFile,FilePathResult,PhysicalFileResult,Response.WriteFile,Response.TransmitFile,Response.SendFileAsync}(0)',
    ]
  session: ['Session.SetString(1)', 'Session.*=']
  upload: ['*.SaveAs(0)']
  html:
    [
      '{Response.Write,Html.Raw,HtmlString,MvcHtmlString,MvcHtmlString.Create,MarkupString}(0)',
      '{Content,Results.Content}(0) if text/html',
      '?Response.WriteAsync(0)',
    ]
  redirect: ['{,Response.,Results.,TypedResults.}Redirect{,Permanent}{,PreserveMethod}(0)', 'RedirectResult(0)']
sanitizers:
  all: ['Url.{Action,Page,RouteUrl}()']
checks:
  local: ['*.IsLocalUrl(0)']
parameters:
  request: ['From{Query,Body,Route,Form,Header,Uri}']
  trusted:
    [
      '{FromServices,FromKeyedServices,CancellationToken,*Context,HttpRequest,HttpResponse,*Service,*Repository,*Factory,*Manager,*Db,ILogger,IConfiguration,IOptions,IMediator,*Environment,ClaimsPrincipal}',
    ]
routes:
  - { annotation: ['Http{Get,Post,Put,Delete,Patch}'], prefix: [Route, RoutePrefix], parameters: [request, ...] }
  - { base: ['{Controller,ControllerBase,ApiController}'], prefix: [Route, RoutePrefix], parameters: [request, ...] }
  - call: ['*.Map{Get,Post,Put,Delete,Patch}']
    group: [MapGroup]
    use: [RequireAuthorization, AllowAnonymous, AddEndpointFilter]
    wrap: [RequireAuthorization, AllowAnonymous, AddEndpointFilter]
    parameters: [request, ...]
  - { named: ['On{Get,Post}{,Async}'], parameters: [request, ...] }
validator:
  closed: [AllowedValues]
  pattern: [RegularExpression]
examples:
  bad:
    - sink: redirect
      code: |
        class A : Controller { public IActionResult F(string next) { return Redirect(next); } }
    - sink: path
      code: |
        app.MapGet("/", (string name) => File.ReadAllText("/srv/" + name));
    - sink: html
      code: |
        class A : Controller { public IActionResult F(string name) => Content("Hello " + name, "text/html"); }
    - sink: path
      code: |
        class A : PageModel { public void OnPost(string name) { File.Delete(name); } }
    - { sink: sql, code: 'class A { void F() { new SqlCommand("SELECT * FROM t WHERE id = " + Request["Id"]); } }' }
  good:
    - |
      class A : Controller { public IActionResult F(string next) { return Url.IsLocalUrl(next) ? Redirect(next) : Ok(); } }
    - |
      app.MapGet("/", (int page, IWebHostEnvironment host) => File.ReadAllText(host.WebRootPath + page));
    - |
      class A : Controller { public string F() => File.ReadAllText(Request.MapPath("~/terms.txt")); }
