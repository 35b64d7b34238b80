id: trap/library-contract
description: A well-known function takes, or gives, something other than the code assumes
severity: high
languages: [javascript, typescript, php, python, go, java, kotlin, csharp, ruby]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: axios.{post|put|patch}($_, $BODY)
      $BODY: { kind: map, child: { kind: pair, name: headers|withCredentials } }
    message: The second argument is the body, so these options are sent as data and have no effect
  - tool: shape
    languages: [javascript, typescript]
    args: { is: 'axios.{get|delete}($_, $_, $OPTIONS)' }
    message: This method takes no body, so it reads its options from the second argument and ignores the third
  - tool: shape
    languages: [javascript, typescript]
    args: { is: 'Promise.{all|allSettled|race|any}($_, $_, ...)' }
    message: This takes one list of promises, and ignores any further argument
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $LIST.{push|unshift}(...)
      parent:
        - $LIST = $_
        - { kind: call, name: 'set[A-Z]\w*', callee: { definition: '[$LIST, $_] = $_' } }
    message: '`$0` returns the new length, which then takes the place of the list'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.{then|finally}($AT)
      $AT:
        kind: call
        callee: [{ definition: '[$_, $_] = useState(...)' }, console.log, { name: resolve|navigate }]
        not: { callee: Promise.resolve }
    message: '`$0` runs at once, and not when the promise settles'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $COPY = $CHANGE
      $CHANGE: $TIME.{add|subtract|startOf|endOf}(...)
      $TIME: { kind: name, origin: [moment(...), 'moment.{utc|tz}(...)'], not: $COPY, later: $_ }
      source: '[''"]moment'
    message: Moment changes `$TIME` itself, so `$COPY` and `$TIME` are the same time from here on. Clone it first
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
    message: This changes `$TIME` itself, so `$COPY` and `$TIME` are the same time from here on. Clone it first
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $DAY.{set(UTC)?Month}($DAY.{get(UTC)?Month}() {[-+]} $_)
      not: { function: { text: 'set(UTC)?Date\(|, 1\)' } }
    message: On the 31st, `$0` overflows into the month after the one that is meant
  - tool: shape
    languages: [python]
    args: { is: 'asyncio.gather($LIST, ...)', $LIST: { not: { kind: unary }, origin: { kind: list } } }
    message: '`gather` takes each awaitable as an argument, so a list raises a TypeError. Put `*` before it'
  - tool: shape
    languages: [python]
    args:
      is: '{_|u?gettext(_lazy)?}($TEXT)'
      $TEXT:
        - { kind: string, child: $_ }
        - { is: [$FORMAT % $_, $FORMAT.format(...)], $FORMAT: { kind: string } }
    message: The text is filled in before it is looked up, so no translation is ever found
  - tool: shape
    languages: [python]
    args:
      is: $ERROR.response
      fact: tested
      $ERROR: { definition: { parent: { kind: catch, text: ^except.*(HTTPError|RequestException) } } }
      source: import requests|from requests
    message: A response of `requests` is false for a status of 400 or more, so `$0` is false for every HTTP error
  - tool: shape
    languages: [python]
    args: { is: '$_.{post|put|patch}(..., json: json.dumps(...), ...)' }
    message: '`json=` serialises its value, so this sends a JSON string and not an object'
  - tool: shape
    languages: [python]
    args:
      is: 'subprocess.{run|call|check_call|check_output|Popen}([$_, $_, ...], ..., shell: true, ...)'
      not: { source: (?i)win32|windows|"nt" }
    message: With `shell=True` only the first item of the list is the command, and it gets none of the others
  - tool: shape
    languages: [python]
    args:
      is: $_.{delay|apply_async}(...)
      inside:
        - { kind: with, text: ^with transaction\.atomic }
        - { kind: function, annotation: { text: transaction\.atomic } }
      not: { parent: { kind: function } }
    message: The task can start before the transaction commits, and then does not see its rows. Use `transaction.on_commit`
  - tool: shape
    languages: [python]
    args: { is: 'os.environ[$_] = $VALUE', $VALUE: { sort: integer|boolean|float } }
    message: The environment takes only text, so `$0` raises a TypeError
  - tool: shape
    languages: [go]
    args:
      is: ['{json|yaml|xml}.Unmarshal($_, $VALUE)', json.NewDecoder($_).Decode($VALUE)]
      $VALUE:
        kind: name
        definition:
          kind: assign
          child: [{ kind: type, literal: '(\[\]|map\[).*' }, { kind: map, role: value }]
    message: '`$VALUE` is not a pointer, so `$0` fails and fills nothing'
  - tool: shape
    languages: [go]
    args: { is: 'strings.Replace($_, $_, $_, 0)' }
    message: A count of 0 replaces nothing. Use `ReplaceAll`
  - tool: shape
    languages: [java, kotlin]
    args:
      is: $THREAD.run()
      $THREAD: { type: Thread }
      not: { callee: { object: { name: super|this } } }
    message: '`$0` runs the work in this thread. Use `start`'
  - tool: shape
    languages: [java]
    args:
      is: $_.append(Integer.toHexString($BYTE & $MASK))
      $MASK: { constant: '255' }
      loop: { not: { text: '["'']0["'']|0x10|16' } }
    message: A byte below 16 gives one digit and not two, so different inputs give the same text
  - tool: shape
    languages: [java, kotlin]
    args: { is: '$_.set(Calendar.HOUR, $HOUR)', not: { function: { text: AM_PM } } }
    message: HOUR counts within the half of the day, so after noon `$0` is twelve hours off. Use HOUR_OF_DAY
  - tool: shape
    languages: [java]
    args:
      kind: function
      name: equals
      parameter: { child: { kind: type, literal: Object } }
      body: $_
      parent: { parent: { kind: class, not: [{ base: $_ }, { text: hashCode|HashCode|@Data }] } }
    message: This class has `equals` and no `hashCode`, so a HashMap or a HashSet does not find an equal object
  - tool: shape
    languages: [csharp]
    args: { is: Guid(), op: new }
    message: '`$0` is the empty id, all zeros. Use `Guid.NewGuid()`'
  - tool: shape
    languages: [kotlin]
    args:
      is: $_.{copy|plus|minus|filter|sortedBy|distinct}(...)
      fact: discarded
      not:
        - { name: copy, not: { argument: { kind: pair } } }
        - { callee: { object: { name: '[A-Z]\w*' } } }
        - { name: filter, not: { argument: { kind: function } } }
    message: '`$0` returns a new value and changes nothing, so it has no effect'
  - tool: shape
    languages: [php]
    args:
      is: $DATA[$KEY]
      $KEY: { kind: string }
      $DATA: { kind: name, origin: json_decode($_), not: { definition: { value: { kind: cast } } } }
    message: Without `true`, `json_decode` gives an object, so `$0` throws
  - tool: shape
    languages: [php]
    args:
      is: preg_quote($TEXT)
      parent: { left: { has: { literal: /.* } } }
      not: { $TEXT: { fact: constant } }
    message: Without the delimiter as its second argument, `$0` leaves a slash unescaped, which ends the pattern
  - tool: shape
    languages: [php]
    args:
      is: '{str_contains|str_starts_with|str_ends_with|stri?pos}($NEEDLE, $TEXT)'
      $NEEDLE: { kind: string, literal: '[^$]{1,2}|[a-z]+:(//)?' }
      $TEXT: { kind: name, not: { name: \$(c|ch|char) } }
    message: The text to search comes first, so `$0` looks for `$TEXT` inside $NEEDLE
  - tool: shape
    languages: [php]
    args:
      is: empty($ROWS)
      $ROWS: { origin: { is: '$QUERY.{get|pluck}(...)', $QUERY: { text: (::|->)where } } }
    message: '`$ROWS` is a collection, which `empty` never takes for empty. Use `isEmpty()`'
  - tool: shape
    languages: [ruby]
    args:
      is: '{after_create|after_save|after_update}($HOOK)'
      $HOOK: { kind: function, has: { name: perform_later|perform_async|deliver_later } }
    message: The job can start before the transaction commits, and then does not find the record. Use `after_commit`
message: '`$0` does not do what it seems to'
suggestion: Pass the arguments, and use the result, as the function's documentation gives them.
wrong_if: this is another function of the same name
examples:
  bad:
    - { certainty: likely, code: 'axios.post(url, { headers: { Authorization: token } });' }
    - { certainty: likely, code: rows = rows.push(row); }
    - certainty: likely
      code: |-
        import moment from 'moment';
        const start = moment();
        const end = start.add(1, 'day');
        show(start, end);
    - { certainty: likely, code: 'function previous(day) { day.setMonth(day.getMonth() - 1); }' }
    - { language: python, certainty: likely, code: "label = _(f'Hello {name}')" }
    - language: python
      certainty: likely
      code: |-
        import requests
        try:
            load()
        except requests.HTTPError as error:
            status = error.response.status_code if error.response else 0
    - language: python
      certainty: likely
      code: |-
        with transaction.atomic():
            note.save()
            index.delay(note.id)
    - language: go
      certainty: likely
      code: |-
        func run() {
          var rows []Row
          json.Unmarshal(raw, rows)
        }
    - language: java
      certainty: likely
      code: class A { public boolean equals(Object other) { return id == ((A) other).id; } }
    - language: php
      certainty: likely
      code: $data = json_decode($body); show($data['name']);
    - language: kotlin
      certainty: likely
      code: |-
        fun rename(user: User) {
          user.copy(name = "a")
          save(user)
        }
  good:
    - 'axios.post(url, body, { headers: { Authorization: token } });'
    - { language: python, code: label = _('Hello %s') % name }
    - language: python
      code: |-
        with transaction.atomic():
            transaction.on_commit(lambda: index.delay(note.id))
    - language: go
      code: |-
        func run() {
          var rows []Row
          json.Unmarshal(raw, &rows)
        }
