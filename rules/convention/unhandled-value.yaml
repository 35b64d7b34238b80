id: convention/unhandled-value
description: A new value of an enum is left out of a switch or table that lists all the others
severity: medium
languages: [typescript, python, java, csharp, php, c, cpp]
cwe: [CWE-478]
triggers:
  - tool: unhandled-value
message: A $what ($place) lists all $count other values of `$owner`, but not the new `$member`
suggestion: Handle `$member` there.
wrong_if: '`$member` never reaches that code.'
examples:
  bad:
    - language: typescript
      certainty: likely
      before: |
        enum State { Open, Paid, Sent }
        function label(state: State) {
          switch (state) {
            case State.Open: return 'open';
            case State.Paid: return 'paid';
            case State.Sent: return 'sent';
          }
        }
      after: |
        enum State { Open, Paid, Sent, Lost }
        function label(state: State) {
          switch (state) {
            case State.Open: return 'open';
            case State.Paid: return 'paid';
            case State.Sent: return 'sent';
          }
        }
    - language: java
      certainty: likely
      before: |
        enum Size { SMALL, MEDIUM, LARGE }
        class Prices {
          int of(Size size) {
            switch (size) {
              case SMALL: return 1;
              case MEDIUM: return 2;
              case LARGE: return 3;
              default: throw new IllegalStateException();
            }
          }
        }
      after: |
        enum Size { SMALL, MEDIUM, LARGE, HUGE }
        class Prices {
          int of(Size size) {
            switch (size) {
              case SMALL: return 1;
              case MEDIUM: return 2;
              case LARGE: return 3;
              default: throw new IllegalStateException();
            }
          }
        }
    - language: python
      certainty: likely
      before: |
        class Size(Enum):
            SMALL = 1
            MEDIUM = 2
            LARGE = 3
        PRICES = {Size.SMALL: 4, Size.MEDIUM: 5, Size.LARGE: 6}
      after: |
        class Size(Enum):
            SMALL = 1
            MEDIUM = 2
            LARGE = 3
            HUGE = 4
        PRICES = {Size.SMALL: 4, Size.MEDIUM: 5, Size.LARGE: 6}
  good:
    - language: typescript
      before: |
        enum State { Open, Paid, Sent }
        function label(state: State) {
          switch (state) {
            case State.Open: return 'open';
            case State.Paid: return 'paid';
            case State.Sent: return 'sent';
            default: return 'other';
          }
        }
      after: |
        enum State { Open, Paid, Sent, Lost }
        function label(state: State) {
          switch (state) {
            case State.Open: return 'open';
            case State.Paid: return 'paid';
            case State.Sent: return 'sent';
            default: return 'other';
          }
        }
