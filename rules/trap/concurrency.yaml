id: trap/concurrency
description: A goroutine, a promise or a guard is used in a way that loses work or protection
severity: high
languages: [go, rust, javascript, typescript, csharp, python]
cwe: CWE-362
max_per_file: 3
triggers:
  - tool: shape
    languages: [go]
    args:
      is: $GROUP.Add(1)
      function: { parent: { parent: { op: go } }, has: $GROUP.Done(), not: { has: { op: go } } }
  - tool: shape
    languages: [go]
    args:
      kind: unary
      op: go
      loop: $_
      value:
        callee:
          kind: function
          as: WORK
          not: { text: 'Lock\(|[sS]em' }
          has:
            as: AT
            is: ['$SHARED = append($SHARED, ...)', { is: '$SHARED[$_] = $_', $SHARED: { sort: map } }]
            $SHARED: { kind: name, not: { definition: { under: $WORK, fact: declares } } }
    message: Several goroutines run `$0` at once with no lock, which loses elements or crashes
  - tool: shape
    languages: [go]
    args:
      kind: unary
      op: go
      value: { argument: { as: AT, origin: '{r|req|request}.Context()' } }
      function: { text: '^[^{]*ResponseWriter', not: { text: Wait\(|<- } }
    message: "`$0` is cancelled as soon as the handler returns, which stops the goroutine's work"
  - tool: shape
    languages: [rust]
    args:
      kind: assign
      text: ^let _ =
      value:
        has: { kind: call, name: lock|acquire(_owned)?|enter|entered|tempdir }
        not: { text: 'lock\(\)[^;]*\.(?!unwrap|expect|await)\w+' }
    message: '`let _` drops the guard at once, so it protects nothing after this line'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: Promise($EXECUTOR)
      $EXECUTOR:
        modifier: async
        has:
          kind: await
          as: AT
          not: [{ fact: caught }, { text: \.catch\(|(?:sleep|delay|wait|setTimeout)\( }]
    message: If `$0` fails, nothing rejects the promise that this async function settles, so its callers wait for ever
  - tool: shape
    languages: [csharp]
    args:
      kind: return
      value:
        kind: call
        name: \w+Async
        root:
          kind: name
          as: OWNER
          definition: [{ modifier: using }, { parent: { kind: with, not: { op: lock } } }]
      not: { function: { modifier: async } }
    message: The task is returned without being awaited, so `$OWNER` is disposed while it still runs
  - tool: shape
    languages: [python]
    args:
      kind: function
      modifier: async
      annotation: { as: AT, text: ^@(functools\.)?(lru_)?cache\b }
    message: '`$0` keeps the coroutine and not its result, so the second call raises "cannot reuse already awaited coroutine"'
  - tool: shape
    languages: [go]
    args:
      is: defer $RELEASE
      any:
        - { $RELEASE: '$LOCK.{R?Lock}()', previous: { has: '$LOCK.{R?Lock}()' } }
        - { $RELEASE: $LOCK.Unlock(), previous: { has: $LOCK.RLock(), not: { kind: if } } }
        - { $RELEASE: $LOCK.RUnlock(), previous: { has: $LOCK.Lock(), not: { kind: if } } }
    message: '`$RELEASE` does not release the lock that was just taken, so the program hangs or stops'
  - tool: shape
    languages: [go]
    args:
      is: signal.Notify($CHANNEL, ...)
      $CHANNEL: { origin: make($_) }
    message: '`$CHANNEL` has no buffer, so a signal that comes while nothing receives is lost'
  - tool: shape
    languages: [go]
    args:
      kind: unary
      op: go
      function: { text: '^[^{]*ResponseWriter', not: { text: Wait\(|<- } }
      value:
        { callee: { kind: function, has: { kind: call, argument: { as: AT, origin: '{r|req|request}.Context()' } } } }
    message: "`$0` is cancelled as soon as the handler returns, which stops the goroutine's work"
message: '`$0` runs inside the goroutine, so `Wait` can return before it has been counted'
suggestion: Count or lock before the work starts, hold on until it ends, and pass its failure on.
wrong_if: something else orders these steps
examples:
  bad:
    - certainty: likely
      code: |-
        func run() {
          go func() {
            group.Add(1)
            defer group.Done()
          }()
          group.Wait()
        }
    - certainty: likely
      code: |-
        func run() {
          var out []int
          for _, n := range all {
            go func() { out = append(out, n) }()
          }
        }
    - language: rust
      certainty: likely
      code: 'fn f(m: &Mutex<()>) { let _ = m.lock().unwrap(); write(); }'
    - language: javascript
      certainty: likely
      code: const ready = new Promise(async (resolve) => { resolve(await load()); });
    - language: csharp
      certainty: likely
      code: class A { Task<string> Get() { using var client = new HttpClient(); return client.GetStringAsync(url); } }
    - language: python
      certainty: likely
      code: |-
        @lru_cache
        async def load():
            return await fetch()
    - certainty: likely
      code: |-
        func serve(w http.ResponseWriter, r *http.Request) {
          go notify(r.Context())
        }
    - certainty: likely
      code: |-
        func run() {
          mu.RLock()
          defer mu.Unlock()
        }
    - certainty: likely
      code: |-
        func run() {
          stop := make(chan os.Signal)
          signal.Notify(stop, os.Interrupt)
        }
    - certainty: likely
      code: |-
        func serve(w http.ResponseWriter, r *http.Request) {
          ctx := r.Context()
          go func() { save(ctx) }()
        }
  good:
    - |-
      func run() {
        group.Add(1)
        go func() {
          defer group.Done()
        }()
      }
    - { language: rust, code: 'fn f(m: &Mutex<()>) { let _guard = m.lock().unwrap(); write(); }' }
