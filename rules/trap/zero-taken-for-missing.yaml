id: trap/zero-taken-for-missing
description: A test of truth takes a valid 0 or false for a missing value
severity: medium
languages: [javascript, typescript, python, ruby, php, c, cpp]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript, python]
    args:
      is: $VALUE || $DEFAULT
      $DEFAULT: { kind: number, not: { literal: 0(\.0+)? } }
      $VALUE:
        name: (?i)\$?\w*(opacity|alpha|volume|temperature|retries|retry_?count|precision|decimals|decimal_?places|fraction_?digits|latitude|longitude|probability|sample_?rate|padding|margin|seed)
        kind: name|member
  - tool: shape
    languages: [javascript, typescript, python]
    args:
      is: $VALUE || $DEFAULT
      $DEFAULT: { text: ^-1$ }
      $VALUE:
        - { name: (?i)\w*(index|idx), kind: name|member }
        - { kind: call, name: indexOf|findIndex }
  - tool: shape
    languages: [javascript, typescript, python, ruby]
    args:
      is: [$VALUE || true, $VALUE ||= true]
      $VALUE:
        kind: name|member|index|call
        any:
          - { sort: boolean }
          - text: '(\b|_)(is|has|can|should|use|show|allow|auto|with)[A-Z_]|([aA]bled?|[aA]ctive|ible|[vV]erify|[cC]ache|[sS]ecure|[sS]trict|[rR]equired)\W*$'
      not: [{ fact: tested }, { left: { kind: call, not: { name: get|fetch|dig } } }]
    message: '`$0` is true even when `$VALUE` is false, so the setting can never be turned off'
  - tool: shape
    languages: [javascript, typescript, python]
    args:
      is: $A {&&|\|\|} $B
      $A:
        is: ['!$LAT', { as: LAT }]
        $LAT: { kind: name|member, name: (?i)lat(itude)?, not: { sort: string } }
      $B: { has: { name: (?i)lng|lon|longitude }, not: { kind: binary|call } }
      fact: tested
    message: '`$0` takes a coordinate of 0, on the equator or the prime meridian, for a missing one'
  - tool: shape
    languages: [typescript, python]
    args:
      kind: if
      condition:
        has:
          kind: name
          name: (?i)\w*(index|idx)
          fact: tested
          as: AT
          all: [{ fact: nullable }, { sort: integer|float }]
    message: '`$0` is tested for truth, so the index 0 is taken for a missing one'
  - tool: shape
    languages: [typescript, python]
    args:
      kind: if
      condition:
        has:
          kind: name|member
          name: (?i)_?(\w*(offset|position|ttl|max_?age|temperature|seed|opacity|volume|rating|score|level|priority|depth|precision)|min|max|(min|max)_?value|start|value)
          fact: tested
          as: AT
          all: [{ fact: nullable }, { sort: integer|float }]
    message: '`$0` is tested for truth, so the valid value 0 is taken for a missing one'
  - tool: shape
    languages: [javascript, typescript, python, php, ruby]
    args: { kind: if, else: 'true', condition: $VALUE, then: $VALUE }
    message: '`$0` is true even when `$VALUE` is false, so the setting can never be turned off'
  - tool: shape
    languages: [c, cpp]
    args:
      is: $DESCRIPTOR <= 0
      $DESCRIPTOR: { origin: '{open(at)?|socket|accept|dup|epoll_create1?|kqueue}(...)' }
    message: '`$0` takes the valid descriptor 0 for a failure, which happens once the standard input is closed'
message: '`$0` gives $DEFAULT when `$VALUE` is 0, so 0 can never be chosen'
suggestion: Test for the missing value itself, as `??` and `is None` do.
wrong_if: the value is never 0 or false, or those are meant to count as missing
examples:
  bad:
    - { certainty: likely, code: const opacity = style.opacity || 1; }
    - { certainty: likely, code: const cache = options.cache || true; }
    - { certainty: likely, code: if (!place.lat || !place.lng) skip(place); }
    - language: typescript
      certainty: likely
      code: 'function select(index?: number) { if (index) show(index); }'
    - { language: python, certainty: likely, code: retries = config.max_retries or 3 }
    - language: ruby
      certainty: likely
      code: |-
        def setup(options)
          @verify = options[:verify] || true
        end
    - { certainty: likely, code: const at = selectedIndex || -1; }
    - language: python
      certainty: likely
      code: |-
        def keep(ttl: int | None):
            if ttl:
                expire(ttl)
    - { certainty: likely, code: 'const active = body.active ? body.active : true;' }
    - language: c
      certainty: likely
      code: int f(void) { int fd = open(path, 0); if (fd <= 0) return -1; return fd; }
  good:
    - const opacity = style.opacity ?? 1;
    - const port = options.port || 8080, margin = options.margin || 0;
    - language: typescript
      code: 'function select(index?: number) { if (index !== undefined) show(index); }'
    - language: javascript
      code: |
        const shown = mark.attrs || true;
