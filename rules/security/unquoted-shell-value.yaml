id: security/unquoted-shell-value
description: Values are passed to a program as arguments, not put into a shell command
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
# What builds a project reads only the project's own text.
paths:
  ['!/scripts/', '!/script/', '!/build/', '!/tools/', '!/.github/', '!*.config.*', '!{grunt,gulp}file.*', '!setup.py']
cwe: [CWE-78]
max_per_file: 2
triggers:
  - flow: { sources: [unknown], sinks: [shell, program] }
message: '`$source` is put into the command that `$sink` runs without escaping, so a space splits it and `;` or `$(…)` in it runs'
suggestion: Run the program without a shell, with its arguments in a list.
wrong_if: The value can hold only letters, digits and the like.
examples:
  bad:
    - language: go
      certainty: likely
      code: |
        package disk

        func (m *Mounter) mount() error {
        	return exec.Command("sh", "-c", "mount "+m.spec.Source).Run()
        }
  good:
    - { language: python, code: "import os, tempfile\ndef tidy():\n    os.system('rm -r ' + tempfile.mkdtemp())" }
    - language: go
      code: |
        package disk

        func (m *Mounter) mount() error {
        	return exec.Command("mount", m.spec.Source).Run()
        }
