id: trap/lost-this
description: A function that uses `this` is called without its object
severity: high
languages: [javascript, typescript]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is:
        - '{setTimeout|setInterval|requestAnimationFrame}($AT, ...)'
        - $_.{then|catch|map|forEach|filter}($AT)
        - $_.{addEventListener|on|once}($_, $AT)
      $AT:
        is: this.{.*}
        resolved:
          syntax: method_definition
          parent: { parent: { kind: class } }
          not: [{ annotation: $_ }, { modifier: get }]
          has: this.{.*}
        not: { use: [{ fact: written }, { parent: { name: bind } }] }
      not: [{ source: (?i)bind_?all|auto_?bind }, { callee: { object: this } }]
      # In a listener `this` is the element, which the method may mean unless it uses a member of its class.
      any:
        - { not: { name: addEventListener } }
        - $AT:
            resolved:
              has:
                is: this.{.*}
                any: [{ resolved: $_ }, { use: { fact: written, function: { modifier: constructor } } }]
  - tool: shape
    args:
      is: ['{setTimeout|setInterval}($CALLBACK, ...)', '$_.{then|catch|map|forEach|filter}($CALLBACK)']
      $CALLBACK:
        syntax: function(_expression)?
        has: { as: AT, is: 'this.{.*}' }
        function: { syntax: method_definition }
    message: Inside a plain `function`, `this` is not the object of the method around it, so `$0` fails
  - tool: shape
    args:
      is: $_.{removeEventListener|removeListener|off}($_, $AT, ...)
      $AT: [{ kind: function }, $_.bind(...)]
    message: This is a new function and not the one that was added, so no listener is removed
message: '`$0` is passed without its object, so `this` is undefined, or something else, when it runs'
suggestion: Wrap it in an arrow function, or bind it.
wrong_if: the method is bound somewhere else
examples:
  bad:
    - certainty: likely
      code: |-
        class Clock {
          start() { setInterval(this.tick, 1000); }
          tick() { this.count++; }
        }
    - certainty: likely
      code: |-
        class List {
          load(rows) { rows.forEach(function (row) { this.add(row); }); }
        }
    - { certainty: likely, code: "window.removeEventListener('resize', this.resize.bind(this));" }
    - certainty: likely
      code: |-
        class Menu {
          start() { button.addEventListener('click', this.toggle); }
          toggle() { this.draw(); }
          draw() {}
        }
  good:
    - |-
      class Clock {
        constructor() { this.tick = this.tick.bind(this); }
        start() { setInterval(this.tick, 1000); }
        tick() { this.count++; }
      }
    - language: javascript
      code: |
        class Zone {
          start() { card.addEventListener('dragover', this.mark); }
          mark() { this.classList.add('over'); }
        }
