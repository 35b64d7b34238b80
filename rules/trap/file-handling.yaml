id: trap/file-handling
description: A file is opened, made or named in a way that fails on some inputs
severity: high
languages: [go, csharp, python, javascript, typescript, php, c, cpp, ruby, java, kotlin]
max_per_file: 3
triggers:
  - tool: shape
    languages: [go]
    args:
      is: os.OpenFile($_, $FLAGS, $_)
      $FLAGS:
        kind: binary
        text: O_WRONLY
        has: { name: O_CREATE }
        not: { text: O_TRUNC|O_APPEND|O_EXCL }
        is: { not: { has: { kind: name, not: os } } }
      function: { text: Write|Copy|Encode|Fprint, not: { text: (?i)seek|truncate|WriteAt|lock } }
  - tool: shape
    languages: [csharp]
    args: { is: File.OpenWrite($_), not: { function: { text: Seek|SetLength|Delete|Temp } } }
  - tool: shape
    languages: [go, python, javascript, typescript, php]
    args:
      is: ['$_.{Mkdir(All)?|makedirs|mkdir(Sync)?}($_, $MODE, ...)', 'mkdir($_, $MODE, ...)']
      $MODE: { kind: number, literal: '0o?[64][0-7][0-7]' }
    message: A folder with the mode $MODE cannot be entered, so no file can be made in it
  - tool: shape
    languages: [go, python, javascript, typescript, php, c, cpp, ruby]
    args:
      is:
        - $_.{[cC]hmod(Sync)?|Mkdir(All)?|makedirs|WriteFile|OpenFile}(..., $MODE)
        - '{chmod|mkdir}($_, $MODE, ...)'
      $MODE: { kind: number, literal: '[67][04-7][04-7]' }
    message: $MODE is decimal, so it gives other permissions than the octal mode with these digits
  - tool: shape
    languages: [javascript, typescript]
    args: { is: [URL(...).pathname], object: { text: import\.meta\.url } }
    message: '`$0` keeps %20 for each space, and starts with /C: on Windows. Use `fileURLToPath`'
  - tool: shape
    languages: [java, kotlin]
    args: { is: '{File|get|of}($PATH)', $PATH: '$_.getResource($_).{getPath|getFile}()' }
    message: '`$PATH` keeps %20 for each space, and names no file inside a jar'
  - tool: shape
    languages: [javascript, typescript]
    args: { is: import($PATH), $PATH: { origin: 'path.{join|resolve}(...)' } }
    message: '`import` takes a URL, so on Windows it refuses the absolute path `$PATH`. Use `pathToFileURL`'
  - tool: shape
    languages: [python]
    args:
      is: ['$FILE.{write|writelines}($_)', 'copyfileobj($_, $FILE)', '$_.{copyfileobj|dump}($_, $FILE, ...)']
      $FILE: { origin: ['open($_)', "open($_, 'r')", "open($_, 'rb')"] }
    message: '`$FILE` is open only for reading, so `$0` fails'
message: '`$0` does not truncate the file, so when the new content is shorter the end of the old stays'
suggestion: Use the flag, the mode or the function that fits the job.
wrong_if: that case never occurs
examples:
  bad:
    - certainty: likely
      code: |-
        func run() {
          file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
          check(err)
          file.Write(data)
        }
    - certainty: likely
      code: |-
        func run() {
          os.MkdirAll(folder, 0644)
        }
    - { language: python, certainty: likely, code: 'os.chmod(script, 755)' }
    - language: javascript
      certainty: likely
      code: const here = new URL('.', import.meta.url).pathname;
    - language: csharp
      certainty: likely
      code: class A { void Save(string path) { using var file = File.OpenWrite(path); Write(file); } }
    - language: java
      certainty: likely
      code: class A { File rules = new File(loader.getResource("rules").getPath()); }
    - language: javascript
      certainty: likely
      code: const plugin = import(path.join(root, name));
    - language: python
      certainty: likely
      code: |-
        with open(path) as file:
            file.write(text)
  good:
    - |-
      func run() {
        file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
        use(file, err)
      }
    - { language: python, code: 'os.chmod(script, 0o755)' }
