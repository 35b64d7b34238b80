id: security/unescaped-markup
description: Values are escaped as HTML is put together
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-79, CWE-116]
max_per_file: 3
triggers:
  - flow: { sources: [request, page, stored, parameter], sinks: [markup] }
    certainty: likely
  - flow: { sources: [unknown], sinks: [html] }
    message: '`$source` is put into the HTML for `$sink` without escaping'
message: '`$source` ($origin) is put into HTML without escaping'
suggestion: Escape `$source` for HTML here, quotes included.
wrong_if: '`$source` is already escaped, or this text never reaches a browser'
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
  good:
    - export const link = (address) => `<a href="${escape(address)}">more</a>`;
    - export const link = (address) => html`<a href="${address}">more</a>`;
