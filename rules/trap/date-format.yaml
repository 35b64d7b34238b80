id: trap/date-format
description: A date format uses the letter of another field
severity: high
languages: [java, kotlin, csharp, javascript, typescript, python, ruby, c, cpp, rust, php, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [java, kotlin, csharp, javascript, typescript]
    args:
      kind: string
      literal: .*([yY]{4}[-/.]?mm[-/.]?[dD]{2}|[dD]{2}[-/.]mm[-/.][yY]{4}|HH:MM(:ss)?\b).*
      parent: { kind: call, name: SimpleDateFormat|ofPattern|ToString|ParseExact|format|toFormat }
      not: { source: dateformat }
  - tool: shape
    languages: [java, kotlin]
    args:
      kind: string
      literal: .*(YYYY.?MM|MM.?dd.?YYYY|dd.?MM+.?YYYY).*
      is: &format
        parent:
          - { kind: call, name: (?i)\w*format\w*|ofPattern|ToString|ParseExact|parse }
          - { kind: assign, target: { name: (?i)\w*(format|pattern)\w* } }
          - { kind: pair, name: pattern|format }
    message: In $0, YYYY is the year of the week, so 30 December 2024 is shown in 2025. Use yyyy
  - tool: shape
    languages: [java, kotlin]
    args:
      kind: string
      literal: .*MM.?DD.*
      is: *format
    message: In $0, DD is the day of the year. Use dd
  - tool: shape
    languages: [java, kotlin, csharp, javascript, typescript]
    args:
      kind: string
      literal: .*hh:?mm[^aAt]*
      not: { literal: .*\b(a+|A|tt)\b.* }
      text: '[yY]{4}'
      parent: { kind: call, name: SimpleDateFormat|ofPattern|ToString|ParseExact|format|toFormat }
    message: In $0, hh is the hour from 1 to 12 and nothing says AM or PM, so 15:00 becomes 03:00. Use HH
  - tool: shape
    languages: [python, ruby, c, cpp, rust]
    args: { kind: string, literal: '.*(%Y[-/]?%M[-/]?%d|%d[-/.]%M[-/.]%Y|%H:%m|%H%m%S).*' }
  - tool: shape
    languages: [php]
    args: { is: ['{date|gmdate}($AT, ...)', $_.format($AT)], $AT: { literal: '.*[Hh]:m\b.*' } }
    message: In $0, m is the month. Minutes are i
  - tool: shape
    languages: [php]
    args: { is: ['{date|gmdate}($AT, ...)', $_.format($AT)], $AT: { literal: 'Y-m-d.{1,2}h:i(:s)?' } }
    message: In $0, h is the hour from 1 to 12 and nothing says AM or PM, so 15:00 becomes 03:00. Use H
  - tool: shape
    languages: [go]
    args:
      is: [$_.Format($AT), 'time.{Parse(InLocation)?}($AT, ...)']
      $AT:
        literal: .*(YYYY|yyyy|2006-02-01|\b20(?!06)\d\d-\d\d-\d\d|2006-01-02.03:04(:05)?$|15:05|15:01).*
    message: $0 is not written with Go's reference time, 2006-01-02 15:04:05, so it gives other fields than it seems to
message: $0 has minutes where the month belongs, or the month where minutes belong
suggestion: Use the letters that this library gives to these fields.
wrong_if: the text is not a format for this library, or that field is meant
examples:
  bad:
    - { certainty: likely, code: 'class A { Format day = new SimpleDateFormat("YYYY-MM-dd"); }' }
    - { certainty: likely, code: 'class A { Format day = new SimpleDateFormat("yyyy-mm-dd"); }' }
    - language: javascript
      certainty: likely
      code: const stamp = dayjs().format('YYYY-MM-DD hh:mm:ss');
    - { language: python, certainty: likely, code: stamp = now.strftime('%Y-%m-%d %H:%m') }
    - { language: php, certainty: likely, code: $stamp = date('Y-m-d H:m:s'); }
    - language: go
      certainty: likely
      code: |-
        func run() {
          use(now.Format("2006-02-01"))
        }
    - { certainty: likely, code: 'class A { Format day = new SimpleDateFormat("yyyy-MM-DD"); }' }
    - { language: php, certainty: likely, code: $stamp = date('Y-m-d h:i:s'); }
  good:
    - class A { Format day = new SimpleDateFormat("yyyy-MM-dd hh:mm a"); }
    - { language: javascript, code: const stamp = dayjs().format('YYYY-MM-DD HH:mm:ss'); }
    - language: go
      code: |-
        func run() {
          use(now.Format("2006-01-02 15:04:05"))
        }
