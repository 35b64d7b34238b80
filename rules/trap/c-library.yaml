id: trap/c-library
description: A C or C++ library function is used against its contract
severity: high
languages: [c, cpp]
max_per_file: 3
triggers:
  - tool: shape
    args:
      is: $VALUE = {f?getc|getchar|getopt(_long)?}(...)
      $VALUE:
        type: (unsigned )?char
        use:
          parent: ['$_ {[!=]=} EOF', { kind: assign, parent: ['$_ {[!=]=} EOF', '$_ {[!=]=} -1'] }]
  - tool: shape
    args:
      is: $VALUE = realloc($VALUE, $_)
      next: { kind: if, condition: { has: $VALUE }, then: { has: { kind: return } } }
    message: When `realloc` fails, this overwrites the only pointer to the old block, which is then lost
  - tool: shape
    args:
      is: $VALUE += snprintf($_ + $VALUE, $_ - $VALUE, ...)
      loop: { not: { has: { kind: binary, op: '[<>]=?', has: $VALUE } } }
    message: '`snprintf` returns the length that it wanted, so once the buffer is full `$VALUE` passes its end and the next size wraps around'
  - tool: shape
    args: { is: '{strn?(case)?cmp|memcmp}(...) {[!=]=} $NUMBER', $NUMBER: { constant: -?1 } }
    message: The function promises only the sign of its result, so `$0` depends on the C library
  - tool: shape
    languages: [cpp]
    args:
      is: $VALUE = $OWNER.{c_str|data}()
      $OWNER: ['$_.{str|substr|string|toStdString|toUtf8}(...)', std.to_string($_), $_ + $_]
      $VALUE: { kind: name, definition: { text: '^[^=]*(\*|auto)' } }
    message: '`$OWNER` is a temporary that is destroyed at the end of this statement, so `$VALUE` dangles'
  - tool: shape
    languages: [cpp]
    args:
      is: std.move($VALUE)
      role: argument|value
      $VALUE:
        kind: name
        fact: local
        not:
          use:
            - { fact: written, not: { parent: { fact: declares } } }
            - { parent: { name: clear|reset|assign|swap } }
      not: [{ loop: $_ }, { inside: { kind: return } }]
      as: MOVE
      reaches:
        as: AT
        is: $VALUE
        role: object
        not: { under: { kind: call|assign, has: $MOVE } }
    message: '`$VALUE` was moved from earlier, so it is empty or null here'
  - tool: shape
    languages: [cpp]
    args: { is: 'std.{remove(_if)?|unique}($_, $_, ...)', fact: discarded }
    message: '`$0` only moves elements and does not shorten the container. Pass its result to `erase`'
message: '`$VALUE` is a char, which cannot tell EOF from the byte 0xFF, so reading stops early or never'
suggestion: Keep the result in the type that the function returns, and keep its owner alive while it is used.
wrong_if: that input never occurs
examples:
  bad:
    - certainty: likely
      code: void f(FILE *in) { char c; while ((c = fgetc(in)) != EOF) put(c); }
    - certainty: likely
      code: int grow(struct list *l) { l->items = realloc(l->items, 64); if (!l->items) return -1; return 0; }
    - { certainty: likely, code: 'int before(char *a, char *b) { return strcmp(a, b) == -1; }' }
    - language: cpp
      certainty: likely
      code: void f() { const char *text = out.str().c_str(); puts(text); }
    - language: cpp
      certainty: likely
      code: void f(std::string name) { names.push_back(std::move(name)); log(name.size()); }
    - certainty: likely
      code: void f(char *out, int size) { int n = 0; while (more()) n += snprintf(out + n, size - n, "%d", next()); }
    - language: cpp
      certainty: likely
      code: void f() { std::remove(v.begin(), v.end(), 0); }
  good:
    - void f(FILE *in) { int c; while ((c = fgetc(in)) != EOF) put(c); }
    - language: cpp
      code: void f(std::string name) { log(name.size()); names.push_back(std::move(name)); }
