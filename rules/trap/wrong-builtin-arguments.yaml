id: trap/wrong-builtin-arguments
description: A standard function is given arguments that it reads in another way
severity: high
languages: [javascript, typescript, python, java, go, php]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: ['Math.{round|floor|ceil}($_, $_)', 'Promise.{all|allSettled|race|any}($_, $_, ...)']
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: '{Error|TypeError|RangeError}($TEXT, $MORE)'
      $TEXT: { kind: string }
      $MORE: [{ kind: string }, { kind: member, name: message|statusText|status }, JSON.stringify(...)]
      callee: { not: { definition: $_ } }
    message: '`$MORE` is lost, since an error takes only one text'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.{includes|startsWith|endsWith}($TEXT, $MORE, ...)
      $TEXT: { kind: string }
      $MORE: { kind: string }
      not: [{ root: { name: _|R|assert|t|expect|z } }, { parent: { kind: member } }, { fact: discarded }]
    message: $MORE is taken for a position, so `$0` looks only for $TEXT
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: Math.{min|max}($LIST)
      $LIST: { not: { kind: unary|spread }, origin: [{ kind: list }, '$_.{map|filter}($_)', Object.values($_)] }
    message: '`$0` is NaN for an array of several numbers. Put `...` before it'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $LIST.splice($INDEX)
      $INDEX: { origin: '$LIST.{indexOf|findIndex}($_)' }
      fact: discarded
    message: '`$0` also removes every element after that one. Pass 1 as the count'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: ['$_.{getElementById|getElementsByClassName}($NAME)', '$_.classList.{add|remove|toggle|contains}($NAME)']
      $NAME: { kind: string, literal: '[.#][\w-]+' }
    message: '`$0` takes a bare name, and $NAME is a selector'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $_.addEventListener($NAME, ...)
      $NAME: { kind: string, literal: 'on(click|change|load|submit|input|key(up|down)|resize|scroll)' }
    message: No event is named $NAME, so the listener never runs. Leave out `on`
  - tool: shape
    languages: [python]
    args:
      is: ['$_.{startswith|endswith}($_, $MORE, ...)', '$_.{startswith|endswith}($LIST)', 'isinstance($_, $LIST)']
      any: [{ $MORE: { kind: string } }, { $LIST: { kind: list, syntax: list } }]
    message: '`$0` raises a TypeError. It takes several choices only as one tuple'
  - tool: shape
    languages: [python]
    args:
      is: '$MAP.get($_, default: $_)'
      $MAP: { sort: map }
    message: '`get` of a dict takes no keyword, so `$0` raises a TypeError'
  - tool: shape
    languages: [python]
    args:
      is: $LIST.{append|extend}($_, $_, ...)
      $LIST: { sort: list }
    message: '`$0` raises a TypeError, since it takes one argument'
  - tool: shape
    languages: [php]
    args:
      is: ['explode($TEXT, $PART)', 'array_key_exists($TEXT, $PART)', 'in_array($TEXT, $PART)']
      $PART: { kind: string, not: { child: $_ } }
      $TEXT: { not: { kind: string } }
    message: '`$0` has its arguments swapped'
  - tool: shape
    languages: [go]
    args:
      is: '{strings|bytes}.Replace($_, $_, $_, 0)'
    message: With a count of 0, `$0` replaces nothing. Use `ReplaceAll`
  - tool: shape
    languages: [go]
    args:
      is: os.IsExist($ERROR)
      inside: { kind: if, text: '^if [^{;]*:= os\.L?[sS]tat\([^;]*; !?os\.IsExist' }
    message: '`Stat` gives no error for a file that exists, so `$0` is always false'
  - tool: shape
    languages: [java]
    args:
      is: $LIST.remove($ID)
      $LIST: { type: \w*List<(Integer|Long)> }
      $ID: { type: int, name: 'id|\w+Id' }
    message: '`$ID` is an int, so `$0` removes the element at that index, and not that value'
message: '`$0` ignores every argument after the first'
suggestion: Pass the arguments as the function's documentation gives them.
wrong_if: this is another function of the same name
examples:
  bad:
    - certainty: likely
      code: const price = Math.round(total, 2);
    - certainty: likely
      code: await Promise.all(load(), save());
    - certainty: likely
      code: throw new Error('Cannot save:', error.message);
    - certainty: likely
      code: if (name.endsWith('.png', '.jpg')) show();
    - certainty: likely
      code: const top = Math.max(rows.map(priceOf));
    - certainty: likely
      code: listeners.splice(listeners.indexOf(listener));
    - certainty: likely
      code: const menu = document.getElementById('#menu');
    - certainty: likely
      code: button.addEventListener('onclick', save);
    - language: python
      certainty: likely
      code: is_image = name.endswith('.png', '.jpg')
    - language: python
      certainty: likely
      code: is_number = isinstance(value, [int, float])
    - language: python
      certainty: likely
      code: |-
        def size(options: dict):
            return options.get('size', default=1)
    - language: python
      certainty: likely
      code: |-
        def pairs(key, value):
            found = []
            found.append(key, value)
            return found
    - language: php
      certainty: likely
      code: $tags = explode($text, ',');
    - language: go
      certainty: likely
      code: |-
        func run() {
          use(strings.Replace(name, " ", "-", 0))
        }
    - language: go
      certainty: likely
      code: |-
        func run() {
          if _, err := os.Stat(path); os.IsExist(err) {
            skip()
          }
        }
    - language: java
      certainty: likely
      code: class A { void drop(List<Integer> ids, int userId) { ids.remove(userId); } }
  good:
    - code: |-
        const top = Math.max(...rows.map(priceOf));
        throw new Error('Cannot save', { cause: top });
    - language: python
      code: is_image = name.endswith(('.png', '.jpg'))
    - language: php
      code: $tags = explode(',', $text);
