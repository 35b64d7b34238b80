# It is never imported.
languages: [ruby]
sinks:
  template: ['render(inline)']
  session: ['session.*=']
  reflection: ['*.{constantize,safe_constantize}(this)']
  path: ['render(file)']
  html: ['raw(0)', '*.html_safe(this)', '*.safe_concat(0)']
  redirect: ['redirect_to(0) unless allow_other_host: false']
sanitizers:
  all: ['*.parameterize()']
  html: ['{strip_tags,content_tag,link_to,escape_javascript,j,*.json_escape,*.sanitize}()', 'tag.*()']
  redirect: ['{,*.}{*_path,*_url}()', 'url_from()']
propagators:
  same: ['*.{require,permit,permit!,expect,to_unsafe_h,squish,with_indifferent_access}(this)']
  element: ['*.presence_in(0)']
routes:
  - base: ['*Controller', 'ActionController.{Base,API}']
    use: [before_action, prepend_before_action, around_action]
    skip: [skip_before_action, skip_around_action]
  - call: ['{get,post,put,patch,delete,match,resources,resource}']
    within: [draw]
    group: [namespace, scope, resources, resource]
    use: [authenticate, authenticated, constraints]
examples:
  bad:
    - sink: html
      code: |
        "Hello #{params[:name]}".html_safe
    - sink: reflection
      code: |
        params[:kind].constantize.new
    - sink: redirect
      code: |
        redirect_to params[:next]
  good:
    - |
      redirect_to order_path(params[:id])
    - |
      redirect_to url_from(params[:next])
    - |
      params[:kind].presence_in(%w[Post Note]).constantize
