id: trap/unescaped-text
description: Free text is put into a URL or a pattern without being escaped
severity: medium
languages: [javascript, typescript, python, kotlin, csharp, ruby, php, java, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript, python, kotlin, csharp, ruby, php]
    args:
      kind: string
      literal: \S*\?\S*=\S+
      child:
        is: &free
          as: TEXT
          kind: name|member
          name: (?i)\$?(\w*email|search(_?(term|text|query|string))?|keywords?|password|title|redirect_?(to|ur[il])|return_?(to|url)|callback_?url)
          not:
            - { name: (?i).*(encoded|escaped|safe).* }
            - { origin: { text: (?i)encode|escape|quote } }
            - { fact: constant }
            - { earlier: { fact: written, parent: { text: (?i)encode|escape|quote } } }
        before: '[?&]\w+=[$#]?\{?$'
  - tool: shape
    languages: [javascript, typescript, python, java, go, csharp]
    args:
      is: $START + $VALUE
      $START:
        - { kind: string, literal: '\S*[?&]\w+=' }
        - { right: { kind: string, literal: '\S*[?&]\w+=' } }
      $VALUE: *free
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: RegExp($SOURCE, ...)
      $SOURCE:
        - { as: TEXT, kind: name|member }
        - { kind: string, child: { as: TEXT, kind: name|member } }
      $TEXT:
        name: (?i)search(_?(term|text|query|string|value))?|query|keyword|term|highlight|file_?name
        not: [{ origin: { text: (?i)escape|replace } }, { earlier: { fact: written } }]
      not: { fact: caught }
    message: '`$TEXT` is read as a pattern, so text such as "c++" or "(" throws, and a dot matches anything'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: encodeURI($TEXT)
      parent: { kind: string|binary }
      before: '[?&]\w+=(\$\{|["''] \+ )$'
    message: '`encodeURI` leaves &, # and + as they are, so such a value is cut short or changed. Use `encodeURIComponent`'
  - tool: shape
    languages: [javascript, typescript, go]
    args:
      is: '{path|filepath}.{[jJ]oin}($BASE, ...)'
      $BASE: { origin: { kind: string, literal: https?://.* } }
    message: '`$0` folds the two slashes after the scheme into one'
  - tool: shape
    languages: [python, csharp]
    args:
      is: ['os.path.join($_, ..., $PART, ...)', 'Path.Combine($_, ..., $PART, ...)']
      $PART: { kind: string, literal: /\w.* }
    message: $PART starts with a slash, so `$0` drops everything before it
  - tool: shape
    languages: [javascript, typescript, python, go, java]
    args:
      is:
        - '{decodeURIComponent|unquote(_plus)?}($VALUE)'
        - $_.{unquote(_plus)?|QueryUnescape}($VALUE)
        - URLDecoder.decode($VALUE, ...)
      $VALUE:
        origin:
          not: { kind: function }
          text: ^(\w*([sS]earchParams|\.GET|\.args|\.query_params)\.get\(|\w+\.(searchParams|GET|args|query_params)\.get\(|req\.(query|params)\.|\w+\.URL\.Query\(\)\.Get\(|\w+\.getParameter\()
    message: '`$VALUE` is already decoded, so `$0` changes or refuses a value that holds a percent sign'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $TEMPLATE.{replace|replaceAll}($MARK, $TEXT)
      $MARK: [{ kind: string|regex, literal: '(\\?\{)+.*|<!--.*|%\w+%|__\w+__' }]
      $TEXT:
        - { kind: name|member, name: '(?i)(?!textContent)\w*(content|body|comment|description|message)' }
        - JSON.stringify(...)
    message: A dollar sign in `$TEXT` is read as a reference to the match, which garbles the result. Pass a function that returns it
  - tool: shape
    languages: [java]
    args:
      is: $_.{replaceAll|replaceFirst}($_, $TEXT)
      $TEXT:
        kind: name
        name: (?i)\w*(value|content|path|password|text|title)
        not: [{ fact: constant }, { origin: { text: quote } }]
    message: A dollar sign or a backslash in `$TEXT` is read as a reference or an escape, so `$0` throws or garbles it. Use `Matcher.quoteReplacement`
  - tool: shape
    languages: [go]
    args:
      is: '{net|ssh|tls}.{Dial(Timeout)?}($_, $ADDRESS, ...)'
      $ADDRESS: { origin: { is: 'fmt.Sprintf($FORMAT, $_, $_)', $FORMAT: { literal: '%[sv]:%[dsv]' } } }
    message: An IPv6 host needs brackets, so this address is invalid for one. Use `net.JoinHostPort`
  - tool: shape
    languages: [php]
    args:
      is: preg_quote($TEXT)
      parent: { left: { has: { literal: /.* } }, right: { name: preg_quote } }
      not: { $TEXT: { fact: constant } }
    message: Without the delimiter as its second argument, `$0` leaves a slash unescaped, which ends the pattern
  - tool: shape
    languages: [go]
    args:
      is: $START + url.QueryEscape($TEXT)
      $START: [&folder { kind: string, literal: '[^?#=]*/' }, { right: *folder, not: { text: '[?#]' } }]
    message: '`QueryEscape` turns a space into +, which stays + in a path. Use `PathEscape`'
message: '`$TEXT` goes into the query as it is, so a value with &, # or + is cut short or changed'
suggestion: Escape the text for the place where it goes, or build the URL with the standard class for queries.
wrong_if: the text is already escaped, or never holds such characters
examples:
  bad:
    - { certainty: likely, code: const query = decodeURIComponent(searchParams.get('q')); }
    - { certainty: likely, code: "const page = layout.replace('{{body}}', content);" }
    - { certainty: likely, code: 'const found = fetch(`/api/users?email=${email}`);' }
    - { certainty: likely, code: "const marked = text.replace(new RegExp(searchTerm, 'gi'), mark);" }
    - language: python
      certainty: likely
      code: url = 'https://example.com/find?q=' + keyword
    - { language: python, certainty: likely, code: "path = os.path.join(root, '/static')" }
    - { certainty: likely, code: 'const found = fetch(`/find?q=${encodeURI(text)}`);' }
    - { certainty: likely, code: "const url = path.join('https://example.com', page);" }
    - language: java
      certainty: likely
      code: class A { String fill(String template, String value) { return template.replaceAll("@name", value); } }
    - language: go
      certainty: likely
      code: |-
        func run() {
          net.Dial("tcp", fmt.Sprintf("%s:%d", host, port))
        }
    - language: php
      certainty: likely
      code: $found = preg_match('/' . preg_quote($path) . '/', $text);
    - language: go
      certainty: likely
      code: |-
        func run() {
          use(base + "/users/" + url.QueryEscape(name))
        }
  good:
    - const found = fetch(`/api/users?email=${encodeURIComponent(email)}&page=${page}`);
    - const marked = new RegExp(escapeRegExp(searchTerm), 'gi');
    - language: javascript
      code: |
        const question = template.replace('%action%', button.textContent);
