id: trap/partial-transfer
description: A read or a write that may stop early is taken to be complete
severity: medium
languages: [java, kotlin, csharp, rust, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [java, kotlin, csharp]
    args:
      is: $STREAM.{[rR]ead}($_, ...)
      fact: discarded
      $STREAM: { type: (File|Buffered|Data|Network|GZip|Crypto|Deflate)?(Input)?Stream }
  - tool: shape
    languages: [rust]
    args:
      is: $_.{write|read}($BUFFER)
      $BUFFER: { text: ^&|as_bytes|^b" }
      callee: { op: \., object: { name: \w*(file|stream|socket|stdin|stdout|writer|reader) } }
      parent: { op: \?, fact: discarded }
  - tool: shape
    languages: [go]
    args:
      is: $WRITER = {bufio|csv}.NewWriter($_)
      $WRITER:
        kind: name
        fact: local
        not: { later: [{ parent: { name: Flush|WriteAll } }, { not: { role: object } }] }
    message: '`$WRITER` is never flushed, so the last of its output is lost'
message: '`$0` may move fewer bytes than were asked for, and the count that it returns is ignored'
suggestion: Use the function that goes on to the end, and check how the transfer ended.
wrong_if: the whole amount always fits in one call
examples:
  bad:
    - certainty: likely
      code: class A { byte[] load(InputStream in, int size) throws IOException { byte[] all = new byte[size]; in.read(all); return all; } }
    - language: rust
      certainty: likely
      code: 'fn save(file: &mut File, text: &str) -> Result<()> { file.write(text.as_bytes())?; Ok(()) }'
    - language: go
      certainty: likely
      code: |-
        func run() {
          out := bufio.NewWriter(file)
          out.WriteString(text)
        }
  good:
    - language: go
      code: |-
        func run() {
          out := bufio.NewWriter(file)
          defer out.Flush()
          out.WriteString(text)
        }
    - class A { int load(InputStream in, byte[] all) throws IOException { return in.read(all); } }
