id: security/insecure-temp-file
description: Another user of the machine cannot take the name of a temporary file
severity: medium
languages: [python, java, kotlin, go, javascript, typescript, c, cpp]
cwe: [CWE-377, CWE-378, CWE-379]
max_per_file: 2
triggers:
  - tool: call
    languages: [python, c, cpp]
    args: { to: ['{tempfile.mktemp,os.tempnam,os.tmpnam,mktemp,tmpnam,tempnam}()'] }
    certainty: likely
    message: '`$call` only picks a name, so another user can put a file or a link there first'
  - tool: shape
    languages: [java, kotlin]
    args:
      is: $FILE = File.createTempFile($_, $_)
      $FILE: { later: { parent: { name: 'mkdirs?' } } }
    message: '`$FILE` is deleted and made again as a folder, so another user can make it in between'
  - tool: shape
    languages: [java, kotlin]
    args: { is: Files.createTempDir() }
    message: '`$0` makes a folder that every user of the machine can read'
  - tool: shape
    languages: [python, go, javascript, typescript]
    args:
      is:
        - '{os|ioutil|fs}.{WriteFile|Create|writeFile(Sync)?}($PATH, ...)'
        - open($PATH, 'w')
        - open($PATH, 'wb')
      $PATH: { constant: '/(var/)?tmp/[^/]+\.(sh|py|js|so|pem|key)' }
message: Another user can make `$PATH` first, and then read or replace what is written to it
suggestion: Make the file or folder in one step, with `mkstemp`, `os.CreateTemp`, `mkdtemp` or `Files.createTempDirectory`.
wrong_if: no other user shares the machine's temporary folder
examples:
  bad:
    - { certainty: likely, code: "import tempfile\npath = tempfile.mktemp()" }
    - { certainty: likely, code: "out = open('/tmp/install.sh', 'w')" }
    - language: java
      certainty: likely
      code: 'class A { void f() { File work = File.createTempFile("work", ""); work.delete(); work.mkdir(); } }'
    - { language: java, certainty: likely, code: 'class A { File work = Files.createTempDir(); }' }
  good:
    - "import tempfile\nhandle, path = tempfile.mkstemp()"
    - { language: java, code: 'class A { void f() { File out = File.createTempFile("out", ""); out.delete(); } }' }
