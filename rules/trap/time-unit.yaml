id: trap/time-unit
description: A time in one unit is used where another is expected
severity: high
languages: [javascript, typescript, java, kotlin, csharp, python, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: '{setTimeout|setInterval}($_, $DELAY)'
      $DELAY: &seconds
        as: AT
        kind: name|member
        name: \w*([a-z]Sec(ond)?s|_sec(ond)?s|_SEC(OND)?S)|seconds
        not: { name: (?i).*(milli|micro|nano|_m_?sec).* }
  - tool: shape
    languages: [java, kotlin, csharp]
    args:
      is:
        - Thread.{[sS]leep}($DELAY)
        - Task.Delay($DELAY, ...)
        - $_.{ofMillis|FromMilliseconds}($DELAY)
      $DELAY: *seconds
  - tool: shape
    languages: [javascript, typescript]
    args:
      is:
        - $_.{exp|iat} {[<>]=?|-} Date.now()
        - Date.now() {[<>]=?|-} $_.{exp|iat}
        - Date($_.{exp|iat})
        - Date.now() + $_.expires_in
      source: (?i)jwt|token
    message: "`$0` mixes a token's time, which is in seconds, with milliseconds"
  - tool: shape
    languages: [python, java, kotlin, csharp]
    args:
      is:
        - '{time|asyncio}.sleep($DELAY)'
        - $_.{ofSeconds|FromSeconds}($DELAY)
        - 'timedelta(seconds: $DELAY)'
      $DELAY: { as: AT, kind: name|member, name: '\w*([a-z](Ms|Millis)|_ms|_MS|_millis)' }
    message: '`$0` is in milliseconds, and is used here as seconds'
  - tool: shape
    languages: [go]
    args:
      is: ['time.{Sleep|After|NewTicker|NewTimer|Tick}($AT)', 'context.WithTimeout($_, $AT)']
      $AT:
        - { kind: number, literal: '[1-9]\d{1,3}|[2-9]' }
        - { is: time.Duration($COUNT), $COUNT: { name: (?i)\w*(sec(ond)?s?|ms|millis|minutes) } }
    message: '`$0` counts nanoseconds. Multiply it by its unit, such as `time.Second`'
  - tool: shape
    languages: [go]
    args:
      is:
        - $SPAN * time.{Second|Millisecond|Minute|Hour}
        - time.{Second|Millisecond|Minute|Hour} * $SPAN
      $SPAN:
        kind: name|member
        type: Duration
        not: { origin: { kind: call|number|binary } }
        fact: parameter
    message: '`$SPAN` is already a duration, so `$0` multiplies by the unit twice'
message: '`$0` is in seconds, and is used here as milliseconds'
suggestion: Convert it to the unit that is expected.
wrong_if: the value is in the expected unit despite its name
examples:
  bad:
    - { certainty: likely, code: 'setTimeout(retry, delaySeconds);' }
    - { certainty: likely, code: const expired = token.exp < Date.now(); }
    - { language: python, certainty: likely, code: time.sleep(timeout_ms) }
    - language: go
      certainty: likely
      code: |-
        func run() {
          time.Sleep(500)
        }
    - language: go
      certainty: likely
      code: func wait(limit time.Duration) { time.Sleep(limit * time.Second) }
    - language: java
      certainty: likely
      code: class A { void f(int delaySeconds) throws Exception { Thread.sleep(delaySeconds); } }
  good:
    - setTimeout(retry, delaySeconds * 1000);
    - language: go
      code: |-
        func run() {
          time.Sleep(500 * time.Millisecond)
        }
