id: security/timing-comparison
description: A signature is compared in constant time
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, csharp, php, ruby]
cwe: [CWE-208, CWE-203]
max_per_file: 2
triggers:
  - tool: shape
    args:
      is:
        - $A {[=!]==?} $B
        - $A.{equals|equalsIgnoreCase|Equals|SequenceEqual|contentEquals}($B)
        - '{bytes|Arrays|Objects|StringUtils|strings|reflect}.{equals|Equal|EqualFold|DeepEqual}($A, $B)'
        - strcmp($A, $B)
      source: (?i)hmac|Mac\.getInstance
      all:
        - $A: &varies { not: [{ fact: literal }, { fact: constant }, { text: '(?i)len\b|length|size|typeof|count' }] }
        - $B: *varies
      any:
        - $A: &mac
            origin:
              kind: call|binary|string
              any:
                - text: (?i)^(?:[^(]{0,60}\(){0,3}[^(]{0,60}hmac\w*(?:\.\w+)?\(
                - text: \.(?:Sum|doFinal|digest|hexdigest|ComputeHash)\(
                  function: { text: '(?i)hmac|\bmac\b' }
                - { name: '(?i)\w*(?:signature|hmac)|_?sign', argument: { kind: '\w+' } }
        - $B: *mac
  - tool: shape
    args:
      is: ['$A {[=!]==?} $B', '$A.{equals|Equals}($B)']
      any:
        - $A: &secret { name: '(?i)\W?(?:expected|computed|calculated|correct)_?(?:signature|sig|h?mac|token)' }
        - $B: *secret
      all: [{ $A: *varies }, { $B: *varies }, { source: '(?i)hmac|secret|crypto' }]
message: '`$0` stops at the first difference, so the time that it takes helps to forge a signature'
suggestion: Use a comparison that takes constant time, such as `timingSafeEqual`, `compare_digest`, `hmac.Equal`, `MessageDigest.isEqual` or `hash_equals`.
wrong_if: nobody outside chooses either side
examples:
  bad:
    - certainty: likely
      code: "const isSigned = (body, given) => createHmac('sha256', key).update(body).digest('hex') === given;"
    - language: go
      certainty: likely
      code: |
        func signed(body, given []byte) bool {
          mac := hmac.New(sha256.New, key)
          mac.Write(body)
          return bytes.Equal(mac.Sum(nil), given)
        }
    - language: python
      certainty: likely
      code: |
        def signed(body, given):
            wanted = hmac.new(KEY, body, 'sha256').hexdigest()
            return given == wanted
  good:
    - "const fits = (body, given) => createHmac('sha256', key).update(body).digest().length === given.length;"
    - language: python
      code: |
        def signed(body, given):
            wanted = hmac.new(KEY, body, 'sha256').hexdigest()
            return given != '' and hmac.compare_digest(given, wanted)
