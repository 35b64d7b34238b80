id: security/unbounded-decompression
description: Compressed data from the network is expanded only up to a limit
severity: medium
languages: [go, python, javascript, typescript]
cwe: [CWE-409, CWE-400, CWE-770]
max_per_file: 2
triggers:
  - tool: shape
    languages: [go]
    args:
      is:
        - '{io|ioutil}.ReadAll($DATA)'
        - { is: 'io.Copy($TO, $DATA)', $TO: [{ op: '&' }, { origin: { text: Buffer } }] }
        - $_.ReadFrom($DATA)
      $DATA:
        - { origin: '{gzip|zlib|flate|zstd|bzip2|brotli|lz4|snappy|xz}.NewReader(...)' }
        - { definition: { text: '^[^\n]*\b(?:gzip|zlib|zstd|xz)\.NewReader\(' } }
      function: &received { text: '(?i)\breq(?:uest)?\b|\.Body\b|payload|token|saml|cookie|packet|message' }
      not: { source: MaxBytes(?:Reader|Handler)|Limit(?:ed)?Reader|Decrypt\( }
  - tool: shape
    languages: [python]
    args:
      {
        is: '{zlib|gzip|bz2|lzma|brotli}.decompress($DATA, ...)',
        function: *received,
        not: { function: { text: '\bopen\(' } },
      }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: zlib.{(inflate(Raw)?|gunzip|unzip|brotliDecompress)(Sync)?}($DATA, ...)
      function: *received
      not: { source: maxOutputLength }
message: '`$0` expands all of its input in memory, and a megabyte can become a gigabyte'
suggestion: Stop at a fixed size, with `io.LimitReader`, `decompressobj().decompress(data, limit)` or `maxOutputLength`.
wrong_if: only this project writes the compressed data
examples:
  bad:
    - certainty: likely
      code: |
        func expand(r *http.Request) ([]byte, error) {
          in, _ := gzip.NewReader(r.Body)
          return io.ReadAll(in)
        }
    - { language: python, certainty: likely, code: "def expand(payload):\n    return zlib.decompress(payload, -15)" }
    - { language: javascript, certainty: likely, code: 'const expand = (token) => zlib.inflateRawSync(token);' }
  good:
    - |
      func expand(r *http.Request) ([]byte, error) {
        in, _ := gzip.NewReader(r.Body)
        return io.ReadAll(io.LimitReader(in, 1<<20))
      }
    - { language: python, code: "def fonts():\n    return zlib.decompress(BUILT_IN)" }
