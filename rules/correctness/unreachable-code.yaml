id: correctness/unreachable-code
description: A statement, branch, case or handler can never run
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-561]
triggers:
  - tool: unreachable-code
message: '$code never runs: $why'
suggestion: Put it before what hides it, correct the test, or remove it.
wrong_if: it is switched off on purpose.
examples:
  bad:
    - language: java
      certainty: likely
      code: |
        class Fees {
          int fee(int weight) {
            if (weight > 10) return 5;
            else if (weight > 50) return 9;
            return 1;
          }
        }
    - language: javascript
      certainty: likely
      code: |
        function save(row) {
          return write(row);
          audit(row);
        }
    - language: python
      certainty: likely
      code: |
        try:
            load()
        except Exception:
            fail()
        except KeyError:
            skip()
    - language: ruby
      certainty: likely
      code: |
        case size
        when size > 10 then big
        else small
        end
    - language: python
      certainty: likely
      code: |
        def allowed(roles):
            for role in roles:
                if role.admin:
                    return True
                else:
                    return False
  good:
    - language: javascript
      code: |
        function fee(weight) {
          if (weight > 50) return 9;
          if (weight > 10) return 5;
          return base();
          function base() {
            return 1;
          }
        }
    - language: python
      code: |
        try:
            load()
        except Exception:
            fail()
        except KeyboardInterrupt:
            stop()
    - language: rust
      code: |
        fn open() -> Result<Store> {
            #[cfg(feature = "disk")]
            return Ok(Store::Disk);
            #[cfg(not(feature = "disk"))]
            fail("built without a disk store")
        }
    - language: javascript
      code: |
        function invite(user) {
          throw new Error('Invitations are off');
          send(user);
        }
