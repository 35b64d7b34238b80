id: security/permissive-cors
description: Only listed sites may read responses that are made with a user's cookies
severity: high
languages: [javascript, typescript, python, go, java, kotlin, php, csharp]
cwe: [CWE-942, CWE-346]
max_per_file: 1
triggers:
  - tool: shape
    args:
      is:
        - $_.{set|Set|Add|[hH]eader|setHeader|addHeader|set_header}('Access-Control-Allow-Origin', $ORIGIN)
        - $_['Access-Control-Allow-Origin'] = $ORIGIN
      $ORIGIN: { origin: { text: '(?i)header.{0,12}\borigin\b' } }
      function:
        text: (?i)Allow-Credentials\W+true
        not:
          {
            text: '(?i)dev_?mode|is_?dev|development|allowed|trusted|list|valid|match|includes|contains|\.test\(|\.has\(|origins|origin *==+ *[a-z]|origin in ',
          }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: '{cors}($OPTIONS)'
      $OPTIONS: { kind: map, all: [{ text: '\borigin: true' }, { text: '\bcredentials: true' }] }
  - tool: shape
    languages: [python]
    args:
      kind: call
      name: add_middleware|CORS|CORSMiddleware
      text: (?:allow|supports)_credentials=True
      any: [{ text: 'origins=\[?["'']\*' }, { name: CORS, not: { text: origins|resources } }]
message: Every origin is allowed together with credentials, so any site that a user visits can read their responses
suggestion: Compare the origin with a list, or do not allow credentials.
wrong_if: no response depends on a cookie, or on another credential that the browser adds
examples:
  bad:
    - certainty: likely
      code: |
        app.use((req, res, next) => {
          res.setHeader('Access-Control-Allow-Origin', req.headers.origin);
          res.setHeader('Access-Control-Allow-Credentials', 'true');
          next();
        });
    - { certainty: likely, code: 'app.use(cors({ origin: true, credentials: true }));' }
    - language: python
      certainty: likely
      code: app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)
  good:
    - |
      app.use((req, res, next) => {
        if (!isDevMode()) return next();
        res.setHeader('Access-Control-Allow-Origin', req.headers.origin);
        res.setHeader('Access-Control-Allow-Credentials', 'true');
      });
    - |
      app.use((req, res, next) => {
        if (sites.includes(req.headers.origin)) res.setHeader('Access-Control-Allow-Origin', req.headers.origin);
        res.setHeader('Access-Control-Allow-Credentials', 'true');
        next();
      });
    - 'app.use(cors({ origin: true }));'
