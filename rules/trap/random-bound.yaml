id: trap/random-bound
description: The range of a random index does not fit the list
severity: high
languages: [python, javascript, typescript, java, kotlin, csharp, go]
cwe: CWE-193
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args:
      is: $LIST[$AT]
      source: randint
      $AT: { origin: ['random.randint(0, len($LIST))', 'randint(0, len($LIST))'] }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $LIST[$AT]
      source: Math\.random
      $AT: { origin: 'Math.{round|ceil}(Math.random() * $LIST.length)' }
  - tool: shape
    languages: [java, kotlin, csharp, go]
    args:
      is: ['$_.{nextInt|Next|Int[nN]}(..., $SIZE - 1)']
      $SIZE: ['$LIST.{length|size|Length|Count}', '$LIST.{size|length}()', len($LIST)]
      parent: [{ kind: index, object: $LIST }, '$LIST.{get|charAt}($_)']
    message: The upper bound is already left out, so `$0` never picks the last element of `$LIST`
message: '`$0` can equal the length, which is one past the last element'
suggestion: Use the function that picks an element, or a range that ends just before the length.
wrong_if: the number is not used as an index
examples:
  bad:
    - { certainty: likely, code: 'pick = names[random.randint(0, len(names))]' }
    - language: javascript
      certainty: likely
      code: const pick = names[Math.round(Math.random() * names.length)];
    - language: java
      certainty: likely
      code: class A { String pick() { return names.get(random.nextInt(names.size() - 1)); } }
  good:
    - { language: javascript, code: 'const pick = names[Math.floor(Math.random() * names.length)];' }
