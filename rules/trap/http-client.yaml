id: trap/http-client
description: An HTTP client is given, or gives, something other than the code assumes
severity: high
languages: [javascript, typescript, python]
max_per_file: 3
triggers:
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: axios.{post|put|patch}($_, $BODY)
      $BODY: { kind: map, child: { kind: pair, name: headers|withCredentials } }
  - tool: shape
    languages: [javascript, typescript]
    args: { is: 'axios.{get|delete}($_, $_, $OPTIONS)' }
    message: This method takes no body, so it reads its options from the second argument and ignores the third
  - tool: shape
    languages: [python]
    args:
      is: $ERROR.response
      fact: tested
      $ERROR: { definition: { parent: { kind: catch, text: ^except.*(HTTPError|RequestException) } } }
      source: import requests|from requests
    message: A response of `requests` is false for a status of 400 or more, so `$0` is false for every HTTP error
  - tool: shape
    languages: [python]
    args: { is: '$_.{post|put|patch}(..., json: json.dumps(...), ...)' }
    message: '`json=` serialises its value, so this sends a JSON string and not an object'
  - tool: shape
    languages: [javascript, typescript]
    args: { kind: pair, name: (?i)content-type, value: "'multipart/form-data'", under: fetch(...) }
    message: With this header set by hand, `fetch` adds no boundary, so the server cannot read the form
message: The second argument is the body, so these options are sent as data and have no effect
suggestion: Pass the body and the options as the client's documentation gives them, and test a response by its status.
wrong_if: this is a wrapper with another signature
examples:
  bad:
    - { certainty: likely, code: 'axios.post(url, { headers: { Authorization: token } });' }
    - language: python
      certainty: likely
      code: |-
        import requests
        try:
            load()
        except requests.HTTPError as error:
            status = error.response.status_code if error.response else 0
    - certainty: likely
      code: "fetch(url, { method: 'POST', body: form, headers: { 'Content-Type': 'multipart/form-data' } });"
    - { certainty: likely, code: 'axios.delete(url, body, { headers });' }
    - { language: python, certainty: likely, code: 'requests.post(url, json=json.dumps(body))' }
  good:
    - 'axios.post(url, body, { headers: { Authorization: token } });'
