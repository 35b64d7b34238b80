id: trap/inexact-number
description: A number passes through a binary fraction that cannot hold it exactly
severity: medium
languages: [java, kotlin, python, javascript, typescript, php, go]
max_per_file: 3
triggers:
  - tool: shape
    languages: [java, kotlin, python]
    args:
      is: '{BigDecimal|Decimal}($NUMBER)'
      $NUMBER: { kind: number, literal: '\d*\.\d+[dD]?', not: { literal: '\d*\.(0|5|25|75)0*[dD]?' } }
  - tool: shape
    languages: [javascript, typescript, python, php, go]
    args:
      is: '{int(64)?|parseInt|intval}($AMOUNT * 100)'
      $AMOUNT:
        text: (?i)price|amount|cost|total|dollars
        not: [{ type: Decimal }, { kind: binary }, { sort: integer }]
    message: '`$0` cuts off the fraction, so 19.99 gives 1998 cents'
  - tool: shape
    languages: [java, kotlin]
    args:
      is: $A.divide($B)
      $A: { type: BigDecimal }
      not: { $B: { text: \b10+\b|TEN|HUNDRED|\b2\b } }
    message: '`$0` throws when the quotient does not end, as with 1 / 3. Give it a scale and a rounding mode'
  - tool: shape
    languages: [java, kotlin, javascript, typescript]
    args:
      is: $MOST = {Double|Float|Number}.MIN_VALUE
      $MOST: { name: (?i)max\w*|\w*max|best\w*|highest\w* }
    message: MIN_VALUE is the least positive number, so `$MOST` stays wrong when every value is 0 or negative
  - tool: shape
    languages: [javascript, typescript, python, php, go]
    args:
      is: ['{int(64)?|parseInt|intval}($CENTS)', 'Math.{floor|trunc}($CENTS)']
      $CENTS: { is: $AMOUNT * 100, $AMOUNT: { origin: '{parseFloat|Number|float|floatval}($_)' } }
      not: [{ parent: { op: / } }, { function: { text: (?i)percent|progress|% } }]
    message: '`$0` cuts off the fraction, so 19.99 gives 1998'
  - tool: shape
    languages: [java]
    args:
      kind: cast
      text: ^\((int|long)\)
      value:
        {
          is: $AMOUNT * 100,
          $AMOUNT: [{ origin: 'Double.parseDouble($_)' }, { kind: name, name: '(?i)\w*(price|amount)', sort: float }],
        }
      not: { parent: { op: / } }
    message: '`$0` cuts off the fraction, so 19.99 gives 1998'
message: '`$0` starts from the nearest binary fraction, so 0.1 becomes 0.1000000000000000055…'
suggestion: Build a decimal from text, and round before you convert to an integer.
wrong_if: the small error does not matter here
examples:
  bad:
    - { certainty: likely, code: 'class A { BigDecimal rate = new BigDecimal(0.1); }' }
    - certainty: likely
      code: class A { BigDecimal share(BigDecimal sum, BigDecimal parts) { return sum.divide(parts); } }
    - { language: python, certainty: likely, code: cents = int(price * 100) }
    - { language: javascript, certainty: likely, code: let maxY = Number.MIN_VALUE; }
    - language: javascript
      certainty: likely
      code: const cents = Math.floor(parseFloat(text) * 100);
    - certainty: likely
      code: class A { int cents(String text) { return (int) (Double.parseDouble(text) * 100); } }
  good:
    - class A { BigDecimal rate = new BigDecimal("0.1"); }
    - { language: python, code: cents = round(price * 100) }
