id: trap/wrong-error
description: The error that is passed on is not the one that occurred
severity: high
languages: [go, csharp, python]
max_per_file: 3
triggers:
  - tool: shape
    languages: [go]
    args:
      is:
        - errors.{Wrapf?|WithStack|WithMessagef?}($CAUSE, ...)
        - fmt.Errorf($_, ..., $CAUSE)
        - $CAUSE.Error()
      $CAUSE: { kind: name, name: err, as: ERROR, fact: 'null' }
  - tool: shape
    languages: [go]
    args:
      kind: if
      condition: $TESTED != null
      $TESTED: { name: \w+Err|err\w+|e }
      then:
        not: { has: $TESTED }
        last: { as: AT, kind: return, has: { kind: name, name: err, as: ERROR, fact: 'null' } }
  - tool: shape
    languages: [go]
    args:
      is: errors.Is($TARGET, $ERROR)
      $ERROR: { kind: name, name: err }
      $TARGET: { name: 'Err[A-Z]\w*|EOF' }
    message: '`$0` has its arguments swapped, so it is false once `$ERROR` is wrapped'
    fix: errors.Is($ERROR, $TARGET)
  - tool: shape
    languages: [csharp]
    args:
      is: throw $ERROR
      $ERROR: { kind: name, definition: { parent: { kind: catch } } }
      inside: { kind: catch }
    message: '`$0` starts the stack trace anew, so the place where the error arose is lost. Write `throw;`'
  - tool: shape
    languages: [python]
    args: { kind: catch, text: '^except \(?[\w.]+ (or|and) ' }
    message: This `except` catches only one of the types that it names. List them in a tuple
  - tool: shape
    languages: [go]
    args:
      kind: if
      condition: $ERROR == null
      $ERROR: { kind: name, name: err }
      then: { text: '^\{\s*return (nil, )?err\s*\}$' }
      next: { has: { kind: return, has: { kind: 'null' }, not: { has: $ERROR } }, not: { has: $ERROR } }
      not: [{ else: $_ }, { loop: $_ }]
    message: This returns `$ERROR` only when it is nil, and goes on after a failure
  - tool: shape
    languages: [python]
    args:
      is: throw $VALUE
      $VALUE: [{ kind: string }, NotImplemented, NotImplemented(...)]
    message: '`$VALUE` is no exception, so this raises a TypeError in its place'
  - tool: shape
    languages: [go]
    args:
      kind: if
      condition: ['!os.IsNotExist($ERROR)', '!errors.Is($ERROR, $_)']
      $ERROR: { name: err }
      then: { text: '^\{\s*return (nil, )?err\s*\}$' }
      previous: { kind: assign, value: { name: '(Remove|Delete|remove|delete)\w*' } }
      next: { not: { text: ^return nil$ } }
    message: This also returns when `$ERROR` is nil, so the rest is skipped after a success
message: '`$ERROR` is nil here, since an earlier check returned on it, so this failure is reported as success or loses its cause'
suggestion: Pass on the error that was just tested, or make a new one.
wrong_if: that other error, or none, is meant
examples:
  bad:
    - certainty: likely
      code: |-
        func load() error {
          row, err := read()
          if err != nil {
            return err
          }
          if row.Empty() {
            return errors.Wrap(err, "empty")
          }
          return nil
        }
    - certainty: likely
      code: |-
        func load() error {
          err := read()
          if err != nil {
            return err
          }
          if closeErr := file.Close(); closeErr != nil {
            return err
          }
          return nil
        }
    - certainty: likely
      code: |-
        func run() {
          use(errors.Is(ErrMissing, err))
        }
      fixed: |-
        func run() {
          use(errors.Is(err, ErrMissing))
        }
    - language: csharp
      certainty: likely
      code: class A { void F() { try { Run(); } catch (Exception error) { Log(error); throw error; } } }
    - language: python
      certainty: likely
      code: |-
        try:
            run()
        except KeyError or IndexError:
            retry()
    - certainty: likely
      code: |-
        func load() error {
          err := read()
          if err == nil {
            return err
          }
          return nil
        }
    - language: python
      certainty: likely
      code: |-
        def area(self):
            raise NotImplemented
    - certainty: likely
      code: |-
        func drop() error {
          err := os.Remove(path)
          if !os.IsNotExist(err) {
            return err
          }
          return forget(path)
        }
  good:
    - |-
      func load() error {
        err := read()
        if err != nil {
          return errors.Wrap(err, "read")
        }
        return nil
      }
    - language: csharp
      code: class A { void F() { try { Run(); } catch (Exception error) { Log(error); throw; } } }
