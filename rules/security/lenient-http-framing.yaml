id: security/lenient-http-framing
description: An HTTP parser reads a message's length exactly as a proxy before it does
severity: medium
languages: [python]
cwe: [CWE-444]
max_per_file: 2
triggers:
  - tool: shape
    args:
      is: $VALUE.strip()
      all: [{ source: &parser '(?i)transfer.encoding' }, { source: chunked }, { source: '\\r\\n' }]
      any:
        - $VALUE: { origin: &coding { text: '(?i)transfer.encoding' } }
        - inside: { kind: loop|assign, has: { kind: name, origin: *coding } }
    message: '`$0` also takes off vertical tabs and form feeds, so this server sees `chunked` where a proxy does not'
  - tool: shape
    args:
      is: int($SIZE, 16)
      all: [{ source: *parser }, { source: '\\r\\n' }]
      function: { text: (?i)chunk, not: { text: '(?i)match\(|hexdig|ishex' } }
message: '`$0` also accepts a sign, `0x` and underscores, so this server and a proxy can disagree on where a request ends'
suggestion: Strip only spaces and tabs, and match a size against its digits before converting it.
wrong_if: this code never reads requests that a proxy has passed on
examples:
  bad:
    - certainty: likely
      code: |
        def is_chunked(head):
            fields = dict(line.split(':', 1) for line in head.split('\r\n'))
            return fields['transfer-encoding'].strip() == 'chunked'
    - certainty: likely
      code: |
        def chunk_size(data, fields):
            if 'transfer-encoding' in fields:
                return int(data.split(b'\r\n')[0], 16)
  good:
    - |
      def is_chunked(head):
          fields = dict(line.split(':', 1) for line in head.split('\r\n'))
          return fields['transfer-encoding'].strip(' \t') == 'chunked'
