id: trap/characters-for-bytes
description: Text is measured or cut in one unit and used in another
severity: medium
languages: [javascript, typescript, python, java, csharp, rust, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript, python, java, csharp]
    args:
      kind: string
      literal: (?i)content-length
      parent:
        kind: pair|call
        has:
          as: LENGTH
          is: [$TEXT.length, len($TEXT), $TEXT.length(), $TEXT.Length]
          $TEXT: { sort: string, not: [{ origin: { name: dumps } }, { origin: { literal: '[ -~]+' } }] }
  - tool: shape
    languages: [java]
    args: { is: '$_.write($TEXT.getBytes(...), 0, $TEXT.length())' }
    message: '`$TEXT.length()` counts characters and not bytes, so text with other than ASCII is cut short'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $STREAM.on($EVENT, $HANDLER)
      $EVENT: "'data'"
      $STREAM: { name: req|res|request|response }
      $HANDLER: { has: { as: AT, is: $TEXT += $_, $TEXT: { definition: { value: { kind: string } } } } }
      not: { source: setEncoding }
    message: '`$0` decodes each chunk alone, so a character that is split between two chunks is corrupted'
  - tool: shape
    languages: [javascript, typescript]
    args: { is: btoa(JSON.stringify(...)) }
    message: '`btoa` throws on any character above U+00FF, such as an emoji or a curly quote in this JSON'
  - tool: shape
    languages: [rust]
    args:
      is: ['$TEXT[$RANGE]', $TEXT.truncate($RANGE)]
      $RANGE: { text: ^(0?\.\.)?\d\d+$|^\.\..*\.min\(\d\d+\)$|^\.\.\d\d+\.min }
      $TEXT: { sort: string, not: { text: (?i)hash|sha|hex|id$|digest|key|token|date|time } }
    message: '`$0` cuts at a byte, and panics when that is inside a character such as é'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $DECODER.decode($CHUNK)
      $DECODER: { origin: TextDecoder(...) }
      loop: { has: { kind: call, name: read } }
    message: 'Without `{ stream: true }`, `$0` corrupts a character that is split between two chunks'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: ['{Uint8Array|DataView|Blob}($BYTES)', Buffer.from($BYTES)]
      $BYTES:
        is: [$VIEW.buffer, '[$VIEW.buffer]']
        $VIEW:
          - { origin: ['Buffer.{from|concat}(...)', '$_.{readFile(Sync)?|subarray}(...)'] }
          - { fact: parameter, not: { function: { text: byteOffset } } }
    message: '`$VIEW` can be a view of part of a larger buffer, and `$0` then holds other bytes too'
  - tool: shape
    languages: [go]
    args:
      is: $TEXT[$END]
      text: \[0?:[^:]+\]$
      $TEXT: { text: (?i)(title|text|description|summary|content|message|comment)$, sort: string }
      guard: len($TEXT) {>=?} $_
      not: { function: { text: utf8|UTF8 } }
    message: '`$0` cuts at a byte, so it can leave half a character, which is not valid UTF-8'
  - tool: shape
    languages: [java]
    args:
      is: $_.{setContentLength(Long)?}($LENGTH)
      $LENGTH: { is: $TEXT.length(), $TEXT: { sort: string } }
message: '`$LENGTH` counts characters, but Content-Length counts bytes, so a body with other than ASCII is cut short'
suggestion: Work on the encoded bytes, or on whole characters, throughout.
wrong_if: the text is always ASCII
examples:
  bad:
    - certainty: likely
      code: |-
        const body = JSON.stringify(user);
        res.setHeader('Content-Length', body.length);
    - certainty: likely
      code: |-
        let body = '';
        req.on('data', (chunk) => { body += chunk; });
    - { certainty: likely, code: const state = btoa(JSON.stringify(filters)); }
    - language: rust
      certainty: likely
      code: 'fn preview(text: &str) -> &str { if text.len() > 80 { &text[..80] } else { text } }'
    - language: java
      certainty: likely
      code: class A { void f(String text) throws IOException { out.write(text.getBytes(UTF_8), 0, text.length()); } }
    - certainty: likely
      code: |-
        async function f(reader) {
          const decoder = new TextDecoder();
          for (;;) show(decoder.decode((await reader.read()).value));
        }
    - { certainty: likely, code: const bytes = new Uint8Array(Buffer.from(text).buffer); }
    - language: go
      certainty: likely
      code: |-
        func short(title string) string {
          if len(title) > 80 {
            return title[:80]
          }
          return title
        }
    - language: java
      certainty: likely
      code: class A { void send(String body) { response.setContentLength(body.length()); } }
  good:
    - |-
      const body = '{"error":"Not found"}';
      res.setHeader('Content-Length', body.length);
    - |-
      const body = Buffer.from(text);
      res.setHeader('Content-Length', body.length);
    - |-
      let body = '';
      req.setEncoding('utf8');
      req.on('data', (chunk) => { body += chunk; });
