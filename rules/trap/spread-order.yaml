id: trap/spread-order
description: A spread overwrites the value that was just merged from it
severity: high
languages: [javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    args:
      kind: map
      child:
        kind: pair
        as: AT
        value:
          kind: map|list
          child: { op: \.\.\., has: { kind: member, object: $OPTIONS, as: PART } }
      is: { child: { op: \.\.\., value: $OPTIONS, as: OVERRIDE } }
      $AT:
        precedes: $OVERRIDE
        name: headers|params|style|options|query|data|body|env|plugins|where
      $PART: { name: headers|params|style|options|query|data|body|env|plugins|where }
message: '`$OVERRIDE` comes later and replaces `$0`, so the merge is lost whenever `$OPTIONS` has that key'
suggestion: Put the spread first.
wrong_if: the object never has that key
examples:
  bad:
    - certainty: likely
      code: 'const reply = fetch(url, { headers: { accept, ...options.headers }, ...options });'
  good:
    - 'const reply = fetch(url, { ...options, headers: { accept, ...options.headers } });'
