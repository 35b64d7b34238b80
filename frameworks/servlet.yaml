# With JSP, whose `request` and `out` need no import, and the frameworks that use the same names.
languages: [java, kotlin]
sources:
  request:
    - '{*ServletRequest,*ServletRequestWrapper,getRequest,StaplerRequest,WebRequest,request,req}.{getParameter*,getHeader*,getQueryString,getRequestURI,getRequestURL,getPathInfo,getServletPath,getCookies,getInputStream,getReader,getPart*,queryParams,params}()'
    - '{*.getSubmittedFileName,FileItem.getName,FileItemStream.getName,mail.Part.getFileName,*BodyPart.getFileName}()'
    - '{ServletRequestUtils.get*StringParameter*,ParamUtil.getString,WebUtils.getCookie}()'
    - '{jfinal.core.Controller.getPara*,getPara}()'
    - '{ctx,RoutingContext}.{queryParam,pathParam,formParam}()'
    - '?{params,queryParams,requestParams}.get()'
    # Vert.x, Netty and the JDK's own server.
    - '{HttpServerRequest,RoutingContext.request}.{path,uri,query,getParam,getHeader}()'
    - '{FullHttpRequest,codec.http.HttpRequest}.{uri,getUri,headers}()'
    - 'HttpExchange.{getRequestURI,getRequestBody,getRequestHeaders}()'
    - 'StaplerRequest.{getRestOfPath,getSubmittedForm}()'
    - '{ServerHttpRequest,ServerWebExchange.getRequest}.{getQueryParams,getHeaders,getPath,getURI}()'
    - '{UriInfo.getQueryParameters,UriInfo.getPathParameters,UriInfo.getPath,IHTTPSession.getUri,IHTTPSession.getParms}()'
    - 'HttpServerExchange.{getRelativePath,getRequestPath,getQueryParameters}()'
sinks:
  html:
    - '{ResponseWriter,JspWriter}.{print,println,write,append,printf,format}(*)'
    - '?*.{print,println,write}(0)'
    - '{FormValidation.*WithMarkup,HttpResponses.html,HttpResponses.literalHtml}(0)'
  redirect: ['*.{sendRedirect,sendRedirect2}(0)', '*.{setHeader,addHeader}(1) if location']
  path: ['*.getRequestDispatcher(0)']
  session: ['HttpSession.{setAttribute,putValue}(0,1)']
results:
  ResponseWriter: ['{*Response,resp,res,rsp}.{getWriter,getOutputStream,writer}()']
  JspWriter: ['{pageContext,PageContext,getJspContext}.getOut()']
  HttpSession: ['{*Request,req}.getSession()']
routes:
  - { named: ['do{Get,Post,Put,Delete}'] }
examples:
  bad:
    - sink: html
      proved: false
      code: 'class A { void f(HttpServletRequest a, PrintWriter page) { page.print("<b>"); page.print(a.getParameter("a")); } }'
    - sink: html
      code: 'class A { void doGet(HttpServletRequest a, HttpServletResponse b) { b.getWriter().print(a.getHeader("Referer")); } }'
    - sink: session
      code: 'class A { void f(HttpServletRequest a) { a.getSession().setAttribute("user", a.getParameter("user")); } }'
  good:
    - 'class A { void doGet(HttpServletRequest a, HttpServletResponse b) { b.getWriter().print(Encode.forHtml(a.getHeader("Referer"))); } }'
