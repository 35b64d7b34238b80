id: convention/missing-partner
description: A call lacks the call that follows it everywhere else
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
triggers:
  - tool: missing-partner
message: '$count calls of `$call` here are followed by `$partner` ($place), but this one is not'
suggestion: Call `$partner` after it.
wrong_if: the caller does that, or it is not needed here.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        class List {
          add(value) {
            this.apply(value);
            this.render();
          }
          move(value) {
            this.apply(value);
            this.render();
          }
          rename(value) {
            this.apply(value);
            this.render();
          }
          hide(value) {
            this.apply(value);
            this.render();
          }
          remove(value) {
            this.apply(value);
          }
        }
  good:
    - language: javascript
      code: |
        class List {
          add(value) {
            this.apply(value);
            this.render();
          }
          move(value) {
            this.apply(value);
            this.render();
          }
          rename(value) {
            this.apply(value);
            this.render();
          }
          hide(value) {
            this.apply(value);
            this.render();
          }
          remove(values) {
            for (const value of values) this.apply(value);
            this.render();
          }
        }
