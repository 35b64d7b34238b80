id: security/argument-injection
description: Outside data cannot pose as an option of a version-control command
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-88]
triggers:
  - flow: { sources: [request, parameter, unknown], sinks: [option, arguments] }
    certainty: likely
message: '`$source` ($origin) reaches `$sink` where a value that starts with - is read as an option, such as --upload-pack'
suggestion: Put -- or --end-of-options before `$source`, or refuse a value that starts with -.
wrong_if: '`$source` can never start with -'
examples:
  bad:
    - certainty: likely
      code: |
        import { execFile } from 'child_process';
        export const clone = (remote) => execFile('git', ['clone', remote]);
    - certainty: likely
      language: go
      code: |
        package a
        func Refs(remote string) { args := []string{"ls-remote"}; args = append(args, remote); exec.Command("git", args...).Run() }
    - { certainty: likely, language: python, code: "def copy(url):\n    tool.run(['clone', url])" }
    - {
        certainty: likely,
        language: python,
        code: "import subprocess\ndef show(ref):\n    subprocess.run(['git', 'show', ref])",
      }
  good:
    - { language: python, code: "def copy(timeout):\n    tool.run(['clone', 'origin'], timeout)" }
    - |
      import { execFile } from 'child_process';
      export const clone = (remote) => execFile('git', ['clone', '--', remote]);
