id: trap/date-field
description: A part of a date or a duration is taken for something that it is not
severity: high
languages: [javascript, typescript, python, csharp, java, kotlin, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $DATE.{get(UTC)?Month}()
      parent:
        - { kind: string }
        - { is: [$_ + $TEXT, $TEXT + $_], $TEXT: { has: { kind: string, literal: '[-/.]' } } }
        - { is: String($_), parent: { name: padStart } }
      not: { statement: { text: (?i)key } }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $DATE.{get(UTC)?Day}()
      any:
        - { parent: { kind: string, text: Month\(|Year\( } }
        - { parent: { is: '$_ {[-+]} $_', parent: $_.setDate($_), left: { name: getDay } } }
        - { parent: 'Date($_, $_, $_, ...)' }
    message: '`$0` is the day of the week, from 0 to 6. The day of the month is `getDate`'
  - tool: shape
    languages: [python]
    args:
      is: $SPAN.seconds
      $SPAN:
        origin: { is: $_ - $_, text: '(?i)now\b|today|_(date|at)\b', not: { text: (?i)start|begin|midnight } }
        not: { use: { parent: { name: days } } }
      not: { function: { text: \.days\b } }
    message: '`$0` leaves out whole days, so 25 hours give 3600. Use `total_seconds()`'
  - tool: shape
    languages: [csharp]
    args:
      is: $SPAN.{Milliseconds|Seconds|Minutes|Hours}
      $SPAN: [{ origin: { is: $_ - $_, text: Now } }, { name: Elapsed }]
      not:
        function: { text: '\.(Days|TotalDays|TotalHours|TotalMinutes)\b|Minutes[\s\S]*\.Seconds' }
    message: '`$0` is only that part of the span, and starts again at 0 with each larger unit. Use the property that starts with Total'
  - tool: shape
    languages: [python]
    args:
      is: '$_.replace(..., {month|day|hour|minute}: $_.{month|day|hour|minute} {[-+]} $_, ...)'
      not: [{ guard: { text: month|day|hour|minute } }, { fact: caught }]
    message: '`$0` raises a ValueError when the field leaves its range, as at the end of a month or a year'
  - tool: shape
    languages: [python]
    args: { is: '$_.replace(year: $_.year {[-+]} $_)', not: { fact: caught } }
    message: '`$0` raises a ValueError on 29 February'
  - tool: shape
    languages: [java, kotlin]
    args: { is: Period.between(...).getDays() }
    message: '`$0` leaves out whole months and years. Use `ChronoUnit.DAYS.between`'
  - tool: shape
    languages: [go, java, kotlin]
    args:
      is: $A {[<>]=?|-} $B
      $A: { kind: call, name: Second|Nanosecond|getNano }
      $B: { kind: call, name: Second|Nanosecond|getNano }
    message: '`$0` looks only at the part within a minute or a second, so it does not order or subtract the two times'
  - tool: shape
    languages: [java, kotlin]
    args: { is: '$_.set(Calendar.HOUR, $HOUR)', not: { function: { text: AM_PM } } }
    message: HOUR counts within the half of the day, so after noon `$0` is twelve hours off. Use HOUR_OF_DAY
message: '`$0` counts months from 0, so January is shown as 0'
suggestion: Use the accessor, or the date arithmetic, that gives the value that is meant.
wrong_if: the code allows for that
examples:
  bad:
    - { certainty: likely, code: 'const label = `${day.getFullYear()}-${day.getMonth()}`;' }
    - certainty: likely
      code: const next = new Date(day.getFullYear(), day.getMonth(), day.getDay());
    - { language: python, certainty: likely, code: age = (datetime.now() - created_at).seconds }
    - { language: python, certainty: likely, code: due = today.replace(month=today.month + 1) }
    - language: csharp
      certainty: likely
      code: class A { int Took(Stopwatch watch) { return watch.Elapsed.Milliseconds; } }
    - { language: python, certainty: likely, code: born = today.replace(year=today.year - 18) }
    - language: java
      certainty: likely
      code: class A { int days() { return Period.between(start, end).getDays(); } }
    - language: java
      certainty: likely
      code: class A { void midnight() { day.set(Calendar.HOUR, 0); } }
    - language: go
      certainty: likely
      code: |-
        func run() {
          use(a.Created.Second() < b.Created.Second())
        }
  good:
    - const label = `${day.getFullYear()}-${day.getMonth() + 1}`;
    - { language: python, code: age = (datetime.now() - created_at).total_seconds() }
    - language: python
      code: |
        took = (datetime.now() - started).seconds
