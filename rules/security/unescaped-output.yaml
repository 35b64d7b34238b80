id: security/unescaped-output
description: A template escapes what it prints
severity: medium
languages: [html, javascript, typescript, java, csharp, php, ruby]
cwe: [CWE-79]
max_per_file: 3
triggers:
  - { tool: unescaped-output, args: { of: other } }
unless:
  # security/xss reports what is proved.
  - flow: { sources: [request, page, stored, parameter], sinks: [html] }
message: '`$source` is printed without escaping, so any markup in it runs in the browser'
suggestion: Print `$source` as text, or sanitise it first.
wrong_if: '`$source` is always markup that this project wrote or has sanitised'
examples:
  bad:
    - { certainty: likely, path: a.twig, language: html, code: '{% set about = user.about %}<p>{{ about|raw }}</p>' }
    - { certainty: likely, language: vue, code: '<template><p v-html="comment.text"></p></template>' }
    - { certainty: likely, language: svelte, code: '<p>{@html comment.text}</p>' }
    - { certainty: likely, path: a.html.erb, language: html, code: '<p><%= raw @user.about %></p>' }
    - { certainty: likely, path: a.ejs, language: html, code: '<p><%- user.about %></p>' }
    - { certainty: likely, language: html, code: '<p>{{ user.about|safe }}</p>' }
    - { certainty: likely, path: a.blade.php, language: php, code: '<p>{!! $user->about !!}</p>' }
    - { certainty: likely, path: a.cshtml, language: html, code: '<p>@Html.Raw(Model.About)</p>' }
    - { certainty: likely, path: a.jsp, language: html, code: '<p><%= user.getName() %></p>' }
    - { certainty: likely, path: a.gohtml, language: html, code: '<p>{{ .User.About | safeHTML }}</p>' }
  good:
    - { path: a.twig, language: html, code: '{% set title %}<b>{{ a }}</b>{% endset %}{{ title|raw }}' }
    - { path: a.twig, language: html, code: '{% set query = form_widget(form.q) %}<p>{{ query|raw }}</p>' }
    - {
        path: a.jsp,
        language: html,
        code: '<fmt:message key="hi" var="hi"><fmt:param>${user.username}</fmt:param></fmt:message>',
      }
    - { language: vue, code: '<template><p v-html="DOMPurify.sanitize(comment.text)"></p></template>' }
    - { language: svelte, code: "<script>const rule = '<hr>';</script>{@html rule}" }
    - { path: a.html.erb, language: html, code: '<p><%= @user.about %><%= raw "&nbsp;" %></p>' }
    - { path: a.ejs, language: html, code: "<%- include('header') %><%- body %>" }
    - { language: html, code: '<p>{{ user.about|escape|safe }}</p>' }
    - { path: a.blade.php, language: php, code: '<p>{!! nl2br(e($user->about)) !!}</p>' }
