id: security/unchecked-length
description: A length that is read from the input is limited before that much is allocated
severity: medium
languages: [go, java, kotlin, csharp]
cwe: [CWE-789, CWE-770, CWE-400]
max_per_file: 2
triggers:
  - tool: shape
    args:
      is:
        - { is: 'make($_, ..., $SIZE)' }
        - { is: '{ByteBuffer}.{allocate(Direct)?}($SIZE)' }
        - { kind: name, as: SIZE, before: '\bnew [\w.]+\[$' }
      $SIZE:
        kind: name
        any:
          - origin:
              {
                text: '^(?:\w+\(|\(int\) ?)?[\w.]*(?:\.[rR]ead(?:U?Int(?:32|64)?|Long|Var[iI]nt|Uvarint)|Endian\.Uint(?:32|64))\(',
              }
          - earlier: { parent: { op: '&', parent: binary.Read(...) } }
            not: { type: u?int(8|16)|byte }
        not:
          - earlier:
              {
                inside:
                  [
                    { kind: binary, op: '[<>]=?', not: { child: { literal: '0' } } },
                    { kind: call, name: '(?i)\w*(check|valid|ensure|min|limit|require)\w*' },
                  ],
              }
message: '`$SIZE` is read from the input and never limited, so a few bytes can ask for gigabytes of memory'
suggestion: Refuse a length above a fixed limit, or above what is left of the input.
wrong_if: only this project writes the input
examples:
  bad:
    - certainty: likely
      code: |
        func frame(in io.Reader) []byte {
          var size uint32
          binary.Read(in, binary.BigEndian, &size)
          return make([]byte, size)
        }
    - language: java
      certainty: likely
      code: 'class A { byte[] frame(DataInput in) { int size = in.readInt(); return size < 0 ? null : new byte[size]; } }'
  good:
    - |
      func frame(head []byte) []byte {
        size := binary.BigEndian.Uint32(head)
        if size > maxFrame { return nil }
        return make([]byte, size)
      }
