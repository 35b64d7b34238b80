languages: [python]
imports: [django, rest_framework]
sources:
  request:
    - 'HttpRequest.{GET,POST,FILES,COOKIES,META,body,headers,path,path_info,data,query_params}'
    - 'HttpRequest.{get_full_path,get_full_path_info,read}()'
sinks:
  html:
    [
      '{HttpResponse,HttpResponseBadRequest,HttpResponseNotFound,HttpResponseForbidden}(0|content) unless content_type',
      '{mark_safe,*.mark_safe,SafeString,html.format_html}(0) unless json',
    ]
  template: ['{template.Template,Engine.from_string}(0)']
  redirect: ['{HttpResponseRedirect,HttpResponsePermanentRedirect}(0)']
  session: ['HttpRequest.session{,.*}=']
  reflection: ['module_loading.import_string(0)']
sanitizers:
  all: ['{reverse,*.reverse_lazy,urls.reverse,*.get_valid_filename,*.get_object_or_404}()']
  html: ['{html.conditional_escape,html.format_html,html.format_html_join,html.escapejs,*.render_to_string}()']
  redirect: &encoded ['http.urlencode()']
  url: *encoded
checks:
  local: ['{,*.}{url_has_allowed_host_and_scheme,is_safe_url}(0|url)']
  parses: ['validators.{validate_slug,validate_ipv4_address,validate_ipv46_address}(0)']
results:
  django.http.HttpRequest: ['{*View,*ViewSet}.request']
routes:
  - { call: ['urls.path'], group: [path], parameters: [django.http.HttpRequest, request, ...] }
  # Its pattern may restrict what it captures.
  - { call: ['urls.{re_path,url}'], group: [path], parameters: [django.http.HttpRequest] }
  - { annotation: ['decorators.{api_view,action}'], parameters: [django.http.HttpRequest] }
  - { signature: [request], parameters: [django.http.HttpRequest] }
  - { view: ['*View'], parameters: [django.http.HttpRequest, request, ...] }
examples:
  bad:
    - sink: code
      code: |
        from django import urls, views
        class Sum(views.View):
            def get(self, request, sum):
                return eval(sum)
        urlpatterns = [urls.path('sums/<sum>', Sum.as_view())]
    - sink: html
      code: |
        from django import http, views
        def view(request):
            return http.HttpResponse('Hello ' + request.GET['name'])
    - sink: redirect
      code: |
        from django import http, views
        class Done(views.View):
            def leave(self):
                return http.HttpResponseRedirect(self.request.GET['next'])
    - sink: code
      code: |
        from django.urls import path
        def view(request, name):
            return eval(name)
        urls = [path('<name>', view)]
  good:
    - |
      from django import urls, views
      class Page(views.View):
          def get(self, request, **kwargs):
              return open(f"/srv/{kwargs['pk']}")
      urlpatterns = [urls.path('pages/<int:pk>', Page.as_view())]
    - |
      from django import http, views
      from django.utils.html import format_html
      def view(request):
          return http.HttpResponse(format_html('<b>{}</b>', request.GET['name']))
    - |
      from django import http, views
      def view(request):
          return http.HttpResponse(request.GET['name'], content_type='text/plain')
    - |
      from django import http, views
      from django.utils.http import url_has_allowed_host_and_scheme
      def view(request):
          to = request.GET['next']
          if url_has_allowed_host_and_scheme(to, None):
              return http.HttpResponseRedirect(to)
    - |
      from django.urls import path
      def view(request, name):
          return eval(name)
      urls = [path('<int:name>', view)]
