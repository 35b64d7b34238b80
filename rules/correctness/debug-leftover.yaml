id: correctness/debug-leftover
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
    - {
        certainty: proved,
        code: "function f() {\n  debugger;\n  return 1;\n}",
        fixed: "function f() {\n  return 1;\n}",
      }
    - { certainty: proved, code: "console.log('here 2');" }
    - { certainty: proved, language: python, code: "def f():\n    import pdb; pdb.set_trace()\n    return 1" }
    - { certainty: proved, language: ruby, code: "def f\n  binding.pry\nend" }
    - { certainty: proved, language: php, code: 'var_dump($user);' }
    - { certainty: proved, language: rust, code: 'fn f(a: i32) -> i32 { dbg!(a) }' }
  good:
    - "/*\ndebugger;\n*/"
    - "const script = `\ndebugger;\n`;"
    - console.log('Listening on port', port);
