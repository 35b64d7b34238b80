id: security/debug-server
description: A web application starts with its debugger on
languages: [python]
severity: high
cwe: [CWE-489, CWE-215]
in: code
triggers:
  - tool: call
    args:
      to:
        - '{app,application,Flask}.run(0|host) if debug'
    where: { value: '^(?:0\.0\.0\.0|::)$' }
message: The debugger, which runs any code that a visitor types, listens on every address
suggestion: Take the debug setting from the environment, and leave it off by default.
wrong_if: this runs only on a developer's machine
examples:
  bad: [{ certainty: proved, code: "app.run(host='0.0.0.0', debug=True)" }]
  good: ["app.run(host='0.0.0.0')"]
