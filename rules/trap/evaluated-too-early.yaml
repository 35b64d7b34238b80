id: trap/evaluated-too-early
description: A value that should be fresh on each use is worked out once
severity: high
languages: [python, javascript, typescript, go, java]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args:
      kind: parameter
      value:
        not: { kind: function }
        has: &fresh
          as: AT
          is:
            - $_.{now|utcnow|today|uuid[14]|token_hex|token_urlsafe}(...)
            - '{uuid[14]|now|utcnow}()'
            - time.time()
          not: [{ callee: { object: { name: func|sql } } }, { source: import.*\bnow\b.*sqlalchemy }]
  - tool: shape
    languages: [python]
    args:
      kind: pair
      name: default|onupdate|initial
      value:
        not: { kind: function }
        has: *fresh
      parent: { name: \w*Field|Column|mapped_column|field, fact: toplevel }
  - tool: shape
    languages: [python]
    args:
      kind: class
      any: [{ annotation: { name: dataclass } }, { base: { name: BaseModel } }]
      body:
        child:
          kind: assign
          value: *fresh
  - tool: shape
    languages: [javascript, typescript]
    args:
      kind: pair
      name: default|defaultValue
      value: { as: AT, is: [Date.now(), Date(), '{uuid(v4)?|nanoid|randomUUID}()'] }
      under: { kind: call, name: Schema|define|init }
  - tool: shape
    languages: [go]
    args:
      kind: defer
      value:
        not: { callee: { kind: function } }
        argument: { not: { kind: function }, has: { as: AT, is: time.Since($_) } }
    message: The arguments of a deferred call are worked out at once, so `$0` is almost 0
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: '{setTimeout|setInterval}($AT, $_)'
      $AT:
        kind: call
        not: { name: 'bind|\w*([wW]rap|[hH]andler|[cC]allback)\w*' }
        callee:
          - { name: 'resolve|reject|log|reload|alert|set[A-Z]\w*' }
          - { resolved: { not: { result: $_ } } }
    message: '`$0` runs at once, and the timer gets its result and not a function'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.addEventListener($_, $AT, ...)
      $AT: { kind: call, callee: { resolved: { not: { result: $_ } } } }
    message: '`$0` runs at once, and the event gets its result and not a function'
  - tool: shape
    languages: [python]
    args:
      is: '{Thread|Process}(..., target: $AT, ...)'
      $AT: { kind: call, not: { name: partial|\w*wrap\w*|getattr } }
    message: '`$0` runs at once in this thread, and the new one gets only its result'
  - tool: shape
    languages: [java]
    args: { is: $_.orElse($AT), $AT: { kind: call, name: 'save|insert|persist|create[A-Z]\w*' } }
    message: '`$0` runs even when the Optional has a value. Use `orElseGet`'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.{then|finally}($AT)
      $AT:
        kind: call
        callee: [{ definition: '[$_, $_] = useState(...)' }, console.log, { name: resolve|navigate }]
        not: { callee: Promise.resolve }
    message: '`$0` runs at once, and not when the promise settles'
message: '`$0` runs once, when the code is loaded, so every later use gets that same value'
suggestion: Pass a function, or work the value out where it is used.
wrong_if: one value for the life of the process is meant
examples:
  bad:
    - certainty: likely
      code: |-
        def log(text, at=datetime.now()):
            write(text, at)
    - certainty: likely
      code: |-
        class Note(Model):
            created = DateTimeField(default=timezone.now())
    - language: javascript
      certainty: likely
      code: 'const notes = new Schema({ created: { type: Date, default: Date.now() } });'
    - language: javascript
      certainty: likely
      code: const pause = new Promise((resolve) => setTimeout(resolve(), 500));
    - language: go
      certainty: likely
      code: |-
        func run() {
          defer record(time.Since(start))
          work()
        }
    - language: java
      certainty: likely
      code: class A { User get(String name) { return users.find(name).orElse(users.save(new User(name))); } }
    - certainty: likely
      code: |-
        @dataclass
        class Note:
            created: datetime = datetime.now()
    - { certainty: likely, code: worker = Thread(target=poll()) }
    - language: javascript
      certainty: likely
      code: |-
        function close() { menu.hide(); }
        button.addEventListener('click', close());
    - { language: javascript, certainty: likely, code: save().then(console.log('saved')); }
  good:
    - |-
      class Note(Model):
          created = DateTimeField(default=timezone.now)
    - |-
      class Note(Base):
          created = Column(DateTime, default=func.now())
    - language: go
      code: |-
        func run() {
          defer func() { record(time.Since(start)) }()
        }
