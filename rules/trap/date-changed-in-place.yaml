id: trap/date-changed-in-place
description: Date arithmetic changes a date that is still in use, or overflows its month
severity: high
languages: [javascript, typescript, php]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $COPY = $CHANGE
      $CHANGE: $TIME.{add|subtract|startOf|endOf}(...)
      source: '[''"]moment'
      $TIME: { kind: name, origin: [moment(...), 'moment.{utc|tz}(...)'], not: $COPY, later: $_ }
  - tool: shape
    languages: [php]
    args:
      is: $COPY = $CHANGE
      $CHANGE: $TIME.{add\w*|sub\w*|modify|startOf\w+|endOf\w+}(...)
      $TIME:
        kind: name
        origin: ['{DateTime|now|Carbon}(...)', 'Carbon.{now|parse|today}(...)']
        not: $COPY
        later: $_
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $DAY.{set(UTC)?Month}($DAY.{get(UTC)?Month}() {[-+]} $_)
      not: { function: { text: 'set(UTC)?Date\(|, 1\)' } }
    message: On the 31st, `$0` overflows into the month after the one that is meant
message: This changes `$TIME` itself, so `$COPY` and `$TIME` are the same time from here on
suggestion: Work on a copy, and move to the first of the month before you change the month.
wrong_if: the earlier value is no longer needed, or the day is never past the 28th
examples:
  bad:
    - certainty: likely
      code: |-
        import moment from 'moment';
        const start = moment();
        const end = start.add(1, 'day');
        show(start, end);
    - { certainty: likely, code: 'function previous(day) { day.setMonth(day.getMonth() - 1); }' }
    - language: php
      certainty: likely
      code: $start = Carbon::now(); $end = $start->addDays(7); show($start, $end);
  good:
    - |-
      import moment from 'moment';
      const start = moment();
      const end = start.clone().add(1, 'day');
      show(start, end);
