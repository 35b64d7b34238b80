id: convention/missing-key
description: An entry of a table lacks a key that all the others have
severity: medium
languages: [javascript, python, ruby, php]
triggers:
  - tool: missing-key
message: '$count entries of this table have `$key` ($place), but this one does not'
suggestion: Give it a `$key`.
wrong_if: the code that reads the table has a default for `$key`.
examples:
  bad:
    - language: javascript
      certainty: likely
      code: |
        const plans = [
          { id: 0, name: 'free', price: 0 },
          { id: 1, name: 'solo', price: 5 },
          { id: 2, name: 'duo', price: 10 },
          { id: 3, name: 'team', price: 15 },
          { id: 4, name: 'firm', price: 20 },
          { id: 5, name: 'city', price: 25 },
          { id: 6, name: 'state' },
        ];
  good:
    - language: javascript
      code: |
        const plans = [
          { id: 0, name: 'free', price: 0 },
          { id: 1, name: 'solo', price: 5 },
          { id: 2, name: 'duo', price: 10 },
          { id: 3, name: 'team', price: 15 },
          { id: 4, name: 'firm', price: 20 },
          { id: 5, name: 'city', price: 25 },
          { id: 6, name: 'state', quote: true },
        ];
