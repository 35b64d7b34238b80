id: security/open-redirect
description: Outside data cannot redirect a user to another site
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-601]
max_per_file: 3
triggers:
  - flow: { sources: [request, page], sinks: [redirect] }
message: '`$source` ($origin) chooses where `$sink` sends the user, which can be another site'
suggestion: Allow only paths that start with a single / and no backslash, or hosts on a fixed list.
wrong_if: the address is checked before it gets here
examples:
  bad:
    - certainty: proved
      code: app.get('/', (req, res) => res.redirect(req.query.next));
    - certainty: proved
      code: "http.createServer((req, res) => res.writeHead(301, { Location: req.url + '/' }));"
    - { certainty: likely, language: php, code: 'header("Location: " . $_GET["next"]);' }
    - certainty: proved
      language: python
      code: |
        from django.views.generic import FormView
        class SignIn(FormView):
            def get_success_url(self):
                return self.request.GET['next']
    - language: ruby
      certainty: proved
      files:
        config.ru: run Rails.application
        config/application.rb: config.load_defaults 6.1
      code: redirect_to params[:next]
    - language: ruby
      certainty: proved
      files:
        config.ru: run Rails.application
        config/application.rb: config.load_defaults 7.1
      code: 'redirect_to params[:next], allow_other_host: true'
    - language: typescript
      certainty: proved
      files:
        package.json: '{ "private": true }'
      code: |
        export function middleware(req: NextRequest) {
          return NextResponse.redirect(req.nextUrl.searchParams.get('to'));
        }
  good:
    - app.get('/', (req, res) => res.redirect('/search?q=' + req.query.q));
    - language: ruby
      files:
        config.ru: run Rails.application
        config/application.rb: config.load_defaults 7.1
      code: redirect_to params[:next]
    - language: typescript
      files:
        package.json: '{ "private": true }'
      code: |
        export function middleware(req: NextRequest) {
          const url = req.nextUrl.clone();
          url.pathname = '/en' + req.nextUrl.pathname;
          return NextResponse.redirect(url);
        }
