id: security/unescaped-markup
description: Values are escaped as HTML is put together
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-79, CWE-116]
max_per_file: 2
triggers:
  - flow: { sources: [request, page, stored, parameter], sinks: [markup] }
    certainty: likely
  - flow: { sources: [unknown], sinks: [html] }
    message: '`$source` is put into the HTML for `$sink` without escaping'
  - tool: shape
    languages: [java, kotlin]
    args:
      is: $START + $ERROR
      $ERROR: { is: '$CAUGHT.getMessage()', inside: { kind: catch } }
      $START: { text: '<(?:div|span|p|pre|b|body|td|li|h\d)\b[^<]*"$' }
    message: '`$ERROR` often repeats the input that caused it, and is put into HTML without escaping'
message: '`$source` ($origin) is put into HTML without escaping'
suggestion: Escape the value for HTML here, quotes included.
wrong_if: the value is already escaped, or this text never reaches a browser
examples:
  bad:
    - certainty: likely
      code: export const link = (address) => `<a href="${address}">more</a>`;
    - {
        certainty: likely,
        language: python,
        code: "def hello(request):\n    return '<p>Hello {}</p>'.format(request.GET['name'])",
      }
    - language: python
      certainty: likely
      code: |
        from django.utils.safestring import mark_safe
        def latest():
            return mark_safe('<b>%s</b>' % Note.objects.latest().title)
    - language: java
      certainty: likely
      code: 'class A { String f() { try { return find(); } catch (Exception e) { return "<p>" + e.getMessage(); } } }'
    - certainty: likely
      code: export const page = (state) => `<script>window.state = ${JSON.stringify(state)}</script>`;
  good:
    - export const link = (address) => `<a href="${escape(address)}">more</a>`;
    - export const link = (address) => html`<a href="${address}">more</a>`;
