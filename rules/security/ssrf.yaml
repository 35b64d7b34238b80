id: security/ssrf
description: A request cannot choose which host the server contacts
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-918]
triggers:
  - flow: { sinks: [url] }
unless:
  # A client that refuses private addresses as it connects.
  - pattern: '(?i)safe\w*transport|safe_?http|ssrf.?filter|request-filtering-agent|private_?(network|ip|address)|is_?private\b|allow_?local'
    within: file
message: '`$source` ($origin) chooses the host that `$sink` contacts, which can be an internal one'
suggestion: Parse the address, and refuse it unless its host is on a fixed list.
wrong_if: the host is checked before it gets here, or the server cannot reach anything private
examples:
  bad:
    - certainty: proved
      code: app.get('/', async (req, res) => res.json(await fetch(req.query.url)));
    - {
        certainty: likely,
        language: python,
        code: "import requests\ndef get(request):\n    requests.get('https://' + request.GET['host'] + '/status')",
      }
  good:
    - language: python
      code: |
        import httpx
        def get(request):
            httpx.Client(transport=SafeTransport()).get(request.GET['url'])
    - app.get('/', (req, res) => fetch('https://api.example.com/users/' + req.query.id));
    - |
      app.get('/', (req, res) => {
        if (new URL(req.query.url).hostname !== 'api.example.com') return;
        fetch(req.query.url);
      });
