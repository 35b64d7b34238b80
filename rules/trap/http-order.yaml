id: trap/http-order
description: A step in handling a request comes too late, or is hidden by an earlier one
severity: high
languages: [go, javascript, typescript, python]
max_per_file: 3
triggers:
  - tool: shape
    languages: [go]
    args:
      is: $WRITER.{WriteHeader|Write}($_)
      as: SENT
      fact: discarded
      not: { loop: $_ }
      $WRITER: { type: ResponseWriter }
      reaches: { as: AT, is: '$WRITER.Header().{Set|Add}(...)', not: { function: { text: Trailer } } }
  - tool: shape
    languages: [javascript, typescript]
    args: { is: '$REPLY.{json|send}(...).status($_)', $REPLY: { name: res|response } }
    message: The response is sent before `status` is called, so the client gets 200
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: $APP.use($HANDLER)
      source: express
      $HANDLER:
        kind: function
        text: ^(async )?(function ?\w*)?\((err|error)\b[^,()]*,[^,()]*,[^,()]*\)
    message: Express knows an error handler by its four parameters, so this one never gets an error
  - tool: hidden-route
    languages: [javascript, typescript, python]
    message: The earlier route $EARLIER also matches $PATH, so this handler is never reached
message: The headers were sent by the earlier `$SENT`, so `$0` has no effect
suggestion: Set headers before the status and the body, and put fixed routes before those with a parameter.
wrong_if: the earlier step does not apply to the same request
examples:
  bad:
    - certainty: likely
      code: |-
        func serve(w http.ResponseWriter) {
          w.WriteHeader(201)
          w.Header().Set("Location", path)
        }
    - { language: javascript, certainty: likely, code: 'res.json({ error }).status(400);' }
    - language: javascript
      certainty: likely
      code: |-
        const express = require('express');
        app.use((error, req, res) => res.sendStatus(500));
    - language: javascript
      certainty: likely
      code: |-
        const express = require('express');
        router.get('/users/:id', show);
        router.get('/users/me', profile);
    - language: python
      certainty: likely
      code: |-
        from fastapi import APIRouter
        @router.get('/users/{id}')
        def show(id): ...
        @router.get('/users/me')
        def profile(): ...
  good:
    - language: javascript
      code: |-
        const express = require('express');
        router.get('/users/me', profile);
        router.get('/users/:id', show);
        router.post('/users/new', add);
    - |-
      func serve(w http.ResponseWriter) {
        w.Header().Set("Location", path)
        w.WriteHeader(201)
      }
