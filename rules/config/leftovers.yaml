version: 1
rules:
  - id: correctness/conflict-marker
    description: A merge conflict is committed unresolved
    severity: high
    roles: [source, test, docs, generated]
    triggers:
      - pattern: '^<{7} \S'
    actions:
      - { pattern: '^={7}$', within: file }
    unless:
      # A page or a test about conflicts shows some.
      - { pattern: '(?i)conflict marker|merge conflict', within: file }
    message: A merge conflict starts here, and both of its sides are still in the file
    suggestion: Keep the right lines, and delete the three markers.
    wrong_if: the file is a sample of a conflict
    examples:
      bad:
        - { language: python, code: "a = 1\n<<<<<<< HEAD\nb = 2\n=======\nb = 3\n>>>>>>> topic\n", line: 2 }
      good: ["Title\n=======\n"]

  - id: correctness/debug-leftover
    description: A breakpoint or a debugging dump is left in
    languages: [javascript, typescript, python, ruby, php, rust, csharp]
    severity: medium
    cwe: CWE-489
    in: code
    triggers:
      - { pattern: '^\s*(debugger);?\s*$', languages: [javascript, typescript], fix: '' }
      - { pattern: '[;{)] (debugger);', languages: [javascript, typescript] }
      - pattern: '(?i)\b(console\.log)\(["''`](?:here|debug|test|x{3}|asdf|wtf|[>=#*!-]{4,} ?here)[ \d!:]{0,4}["''`]'
        languages: [javascript, typescript]
      - pattern: '^\s*(?:import i?pu?db; *)?(breakpoint|i?pu?db\.set_trace)\(\)\s*$'
        languages: [python]
        fix: ''
      - { pattern: '^\s*(binding\.(?:pry|irb)|byebug|debugger)\s*$', languages: [ruby], fix: '' }
      - { pattern: '^(?:<\?php)?\s*(var_dump|dd)\([^.]', languages: [php] }
      - { pattern: '\b(dbg!)\(', languages: [rust] }
      - { pattern: '^\s*(Debugger\.Launch)\(\);', languages: [csharp] }
    message: $1 is left over from debugging
    suggestion: Delete it.
    wrong_if: stopping or printing here is this code's job
    examples:
      bad:
        - { code: "function f() {\n  debugger;\n  return 1;\n}", fixed: "function f() {\n  return 1;\n}" }
        - console.log('here 2');
        - { language: python, code: "def f():\n    import pdb; pdb.set_trace()\n    return 1" }
        - { language: ruby, code: "def f\n  binding.pry\nend" }
        - { language: php, code: 'var_dump($user);' }
        - { language: rust, code: 'fn f(a: i32) -> i32 { dbg!(a) }' }
      good:
        - "/*\ndebugger;\n*/"
        - "const script = `\ndebugger;\n`;"
        - console.log('Listening on port', port);

  - id: correctness/focused-test
    description: One focused test switches off the others
    languages: [javascript, typescript]
    severity: medium
    roles: [test]
    in: code
    triggers:
      - pattern: '^(\s*)(describe|it|test|context|suite)\.only\('
    fix: $1$2(
    message: $2.only makes the runner skip every other test
    suggestion: Remove .only.
    wrong_if: this file tests the test runner itself
    examples:
      bad: [{ code: "it.only('adds', () => {});", fixed: "it('adds', () => {});" }]
      good: ["it('adds', () => {});"]

  - id: security/debug-server
    description: A web application starts with its debugger on
    languages: [python]
    severity: high
    cwe: [CWE-489, CWE-215]
    in: code
    triggers:
      - pattern: '\b(?:app|application)\.run\([^()]{0,200}\bdebug *= *True'
    actions:
      - pattern: '0\.0\.0\.0|"::"'
    message: The debugger, which runs any code that a visitor types, listens on every address
    suggestion: Take the debug setting from the environment, and leave it off by default.
    wrong_if: this runs only on a developer's machine
    examples:
      bad: ["app.run(host='0.0.0.0', debug=True)"]
      good: ["app.run(host='0.0.0.0')"]
