id: trap/extra-callback-argument
description: A function that is passed as a callback gets arguments that change its meaning
severity: high
languages: [javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    args: { is: [$LIST.map(parseInt), $LIST.map(Number.parseInt)] }
    fix: $LIST.map((text) => parseInt(text, 10))
  - tool: shape
    args: { is: '$_.reduce(Math.{max|min}, ...)' }
    message: '`$0` also passes the index and the array to the function, so the result is NaN'
message: '`$0` passes each index as the radix, so ["10", "10", "10"] gives [10, NaN, 2]'
suggestion: Wrap the function in one that passes only the element.
wrong_if: the list never has more than one element
examples:
  bad:
    - certainty: likely
      code: const parts = version.split('.').map(parseInt);
      fixed: const parts = version.split('.').map((text) => parseInt(text, 10));
    - { certainty: likely, code: const most = sizes.reduce(Math.max); }
  good:
    - const parts = version.split('.').map(Number);
