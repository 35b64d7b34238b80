id: trap/never-equal
description: A value is compared with something that it can never be
severity: high
languages: [javascript, typescript, python, java, kotlin, csharp, go, php, ruby, rust]
cwe: CWE-570
max_per_file: 3
triggers:
  - tool: shape
    args:
      is:
        - $A {[!=]==?} $B
        - $A.{equals|includes|[cC]ontains|[sS]tarts_?[wW]ith|[eE]nds_?[wW]ith}($B)
      $B: { kind: string }
      $A: &lower
        as: TEXT
        kind: call
        name: to(Locale)?LowerCase|lower(case)?|ToLower(Invariant)?|(mb_)?strtolower|downcase|to_lowercase
      all:
        - { $B: &capital { as: OTHER, kind: string, literal: '[^\\]*[A-Z][^\\]*', not: { child: $_ } } }
  - tool: shape
    languages: [javascript, typescript, python, java, kotlin, csharp, go, php, ruby]
    args:
      kind: switch
      value: *lower
      child:
        kind: case
        condition:
          as: AT
          is: *capital
  - tool: shape
    languages: [javascript, typescript, python, ruby]
    args:
      is: $A {[!=]==?} $OTHER
      $OTHER: { kind: boolean|number }
      $A: &outside
        as: TEXT
        is:
          - process.env.{.*}
          - '{req|request}.params.{.*}'
          - $_.dataset.{.*}
          - $_.{getItem|getAttribute}($_)
          - searchParams.get($_)
          - $_.searchParams.get($_)
          - os.getenv($_)
          - os.environ.get($_)
          - request.{GET|POST|args|form}.get($_)
          - ENV[$_]
      not:
        - { op: '[!=]=', source: '\b(const|let|var) ', $OTHER: { kind: number } }
        - { parent: { text: '["''](true|1)["'']' } }
        - { $A: { text: ^req, source: 'fastify|zod|[jJ]oi' } }
    message: '`$TEXT` is text, so it never equals $OTHER'
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $A + $OTHER
      $OTHER: { kind: number }
      $A:
        - *outside
        - { as: TEXT, is: ['req.query.{.*}', $_.target.value] }
    message: '`$TEXT` is text, so `$0` joins digits: "1" + 1 is "11"'
  - tool: shape
    languages: [javascript, typescript, python, go, csharp]
    args:
      is: $A {[!=]==?} $OTHER
      $OTHER: { kind: string, literal: '\w{1,5}' }
      source: extname|\.Ext\(|GetExtension|splitext|\.suffix
      $A:
        origin:
          - '{path|filepath|Path}.{extname|Ext|GetExtension}($_)'
          - os.path.splitext($_)[1]
          - { is: $_.suffix, source: pathlib }
    message: The extension in `$A` starts with a dot, so it never equals $OTHER
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: '{req|request}.headers[$OTHER]'
      $OTHER: { literal: '.*[A-Z].*' }
      source: '[''"](node:)?(express|http|https|fastify|koa|next)[''"]'
      not: [{ fact: written }, { parent: { op: \|\||\?\? } }, { source: axios|http\.request }]
    message: Node gives the names of headers in lower case, so `$0` is always undefined
  - tool: shape
    languages: [javascript, typescript]
    args: { is: $NUMBER ?? $_, $NUMBER: '{Number|parseInt|parseFloat}(...)' }
    message: '`$NUMBER` gives NaN and never null, so the default is never used'
  - tool: shape
    languages: [java]
    args:
      is: $A.equals($OTHER)
      any:
        - $A: { sort: string }
          $OTHER: [{ sort: integer|list|map }, { type: UUID|Optional<.*>|Path }]
        - { $A: { type: Long|Integer|UUID|Optional<.*>|Path }, $OTHER: { sort: string } }
        - { $A: { type: Long }, $OTHER: [{ type: int|Integer }, { kind: number, literal: \d+ }] }
    message: '`$A` and `$OTHER` have different types, so `$0` is always false'
  - tool: shape
    languages: [ruby]
    args:
      is: $DATA[$KEY]
      source: JSON\.parse
      $KEY: { text: '^:' }
      $DATA: { origin: JSON.parse($_) }
      not: { fact: written }
    message: '`JSON.parse` gives strings as keys, so `$0` is always nil'
  - tool: shape
    languages: [python]
    args:
      is: type($_) {[!=]=} $OTHER
      $OTHER: { kind: string }
    message: '`type` gives a class, so it never equals the text $OTHER'
  - tool: shape
    languages: [php]
    args:
      is: $ROUNDED {[!=]==} $OTHER
      $ROUNDED: '{ceil|floor|round}(...)'
      $OTHER: { kind: number, literal: \d+ }
    message: '`$ROUNDED` is a float, so it is never identical to the integer $OTHER'
message: '`$TEXT` is in lower case, so it never matches $OTHER'
suggestion: Compare it with a value of the form that it has.
wrong_if: the value has another form than the standard function gives
examples:
  bad:
    - { certainty: likely, code: if (role.toLowerCase() === 'Admin') allow(); }
    - { certainty: likely, code: if (process.env.DEBUG === true) trace(); }
    - { certainty: likely, code: const next = req.query.page + 1; }
    - { certainty: likely, code: if (path.extname(file) === 'json') load(file); }
    - { certainty: likely, code: const port = Number(process.env.PORT) ?? 8080; }
    - certainty: likely
      code: |-
        const express = require('express');
        app.use((req) => check(req.headers['Authorization']));
    - language: python
      certainty: likely
      code: |-
        if request.GET.get('page') == 1:
            greet()
    - language: java
      certainty: likely
      code: class A { boolean first(Long id) { return id.equals(1); } }
    - { certainty: likely, code: "switch (kind.toLowerCase()) { case 'Image': show(); }" }
    - language: ruby
      certainty: likely
      code: |-
        data = JSON.parse(body)
        show(data[:name])
    - language: python
      certainty: likely
      code: |-
        if type(value) == 'str':
            show(value)
    - language: php
      certainty: likely
      code: $isFree = ceil($price) === 0;
  good:
    - if (role.toLowerCase() === 'admin' && process.env.DEBUG === 'true') allow();
    - language: python
      code: |-
        if os.path.splitext(name)[1] == '.json':
            load(name)
