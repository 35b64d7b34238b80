id: trap/time-zone
description: A time in one zone, or in none, is read as if it were in another
severity: high
languages: [python, java, kotlin, javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args:
      is: $TIME.{timestamp|astimezone}(...)
      $TIME: { origin: [$_.utcnow(), '$_.utcnow() {[-+]} $_', $_.utcfromtimestamp($_)] }
  - tool: shape
    languages: [python]
    args:
      is: '$NOW.replace(tzinfo: $ZONE)'
      $NOW: { is: $CLASS.now(), $CLASS: { name: datetime } }
      $ZONE: { name: utc|UTC }
    message: "`$0` labels the local time as UTC, so it is off by the machine's offset"
  - tool: shape
    languages: [python]
    args:
      kind: pair
      name: tzinfo
      value: { origin: { is: pytz.timezone($ZONE), not: { $ZONE: "'UTC'" } } }
    message: A pytz zone that is passed as `tzinfo` has its oldest offset, such as -4:56 for New York. Use its `localize`
  - tool: shape
    languages: [python]
    args:
      is: $A {[<>]=?|-} $B
      source: now\(
      any:
        - $A: &naive { origin: [$_.utcnow(), { is: $CLASS.now(), $CLASS: { name: datetime } }] }
          $B: &aware { origin: [{ is: $CLASS.now($_), $CLASS: { name: datetime } }, timezone.now()] }
        - $A: *aware
          $B: *naive
    message: '`$0` mixes a time that has a zone with one that has none, which raises a TypeError'
  - tool: shape
    languages: [java, kotlin]
    args: { is: ['LocalDateTime.now().{toInstant|toEpochSecond|atOffset|atZone}(ZoneOffset.UTC)'] }
    message: "`$0` labels the local time as UTC, so it is off by the machine's offset"
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $DAY.toISOString().{split|slice|substring}(...)
      $DAY: { origin: { is: 'Date($_, $_, ...)' } }
    message: '`$DAY` is a local midnight, which east of Greenwich is the day before in UTC, so `$0` gives the wrong date'
message: "`$0` reads a UTC time as local time, so it is off by the machine's offset"
suggestion: Work with times that know their zone, and convert between zones explicitly.
wrong_if: the machine's zone is always UTC
examples:
  bad:
    - { certainty: likely, code: expires = (datetime.utcnow() + timedelta(hours=1)).timestamp() }
    - certainty: likely
      code: start = datetime(2024, 1, 1, tzinfo=pytz.timezone('Europe/Paris'))
    - certainty: likely
      code: |-
        def age():
            start = datetime.utcnow()
            return datetime.now(timezone.utc) - start
    - language: javascript
      certainty: likely
      code: const first = new Date(year, month, 1).toISOString().slice(0, 10);
    - language: java
      certainty: likely
      code: class A { long now() { return LocalDateTime.now().toEpochSecond(ZoneOffset.UTC); } }
    - { certainty: likely, code: now = datetime.now().replace(tzinfo=timezone.utc) }
  good:
    - expires = datetime.now(timezone.utc).timestamp()
    - { language: javascript, code: 'const today = new Date().toISOString().slice(0, 10);' }
