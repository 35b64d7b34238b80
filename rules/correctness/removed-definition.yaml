id: correctness/removed-definition
description: A removed or renamed definition is still used
severity: high
languages: [javascript, typescript, python, php, ruby]
triggers:
  - tool: removed-definition
message: $subject was removed or renamed, but $place still uses it
suggestion: Update the code that uses it, or keep the old name.
wrong_if: That code is never loaded.
examples:
  bad:
    - path: dates.js
      certainty: likely
      files:
        report.js: import { formatDay } from './dates';
      before: export const formatDay = (day) => day;
      after: export const isoDay = (day) => day;
    - path: dates.js
      certainty: likely
      files:
        report.js: const { parse } = require('./dates');
      before: |
        exports.format = (day) => day;
        exports.parse = (day) => day;
      after: |
        exports.format = (day) => day;
    - path: dates.js
      certainty: likely
      files:
        report.js: import format from './dates';
      before: export default function format() {}
      after: export function format() {}
    - language: python
      certainty: likely
      path: cart.py
      line: 2
      files:
        views.py: |
          from cart import Cart
          def show(cart: Cart):
              return cart.total()
      before: |
        class Cart:
            def total(self): return 1
      after: |
        class Cart:
            def price(self): return 1
  good:
    - path: dates.js
      files:
        report.js: import { formatDay } from './dates';
        days.js: export const formatDay = (day) => day;
      before: export const formatDay = (day) => day;
      after: export * from './days';
    - language: python
      path: cart.py
      files:
        base.py: |
          class Base:
              def total(self): return 0
        views.py: |
          from cart import Cart
          Cart().total()
      before: |
        from base import Base
        class Cart(Base):
            def total(self): return 1
      after: |
        from base import Base
        class Cart(Base):
            pass
