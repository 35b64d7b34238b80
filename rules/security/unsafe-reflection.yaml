id: security/unsafe-reflection
description: A request cannot choose which class, module or method runs
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-470, CWE-94, CWE-915]
triggers:
  - flow: { sources: [request, parameter], sinks: [reflection] }
  - tool: shape
    languages: [python]
    args:
      is: setattr($OBJECT, $source, $_)
      $OBJECT:
        definition: { is: '$OBJECT = getattr($OBJECT, ...)', loop: { kind: loop } }
      function: { text: '\.r?split\(' }
      not: { source: 'startswith\(\(?["'']_|["'']__["'']' }
    message: The path that ends in `$source` may go through `__class__` or `__globals__`, and so change any object
message: '`$source` ($origin) chooses what `$sink` loads or calls'
suggestion: Look `$source` up in a fixed table of the allowed choices.
wrong_if: '`$source` is checked against a fixed list before it gets here'
examples:
  bad:
    - { certainty: proved, language: ruby, code: 'def act; record.send(params[:action_name]); end' }
    - {
        certainty: proved,
        language: java,
        code: 'class A { void load(@RequestParam String kind) throws Exception { Class.forName(kind); } }',
      }
    - certainty: likely
      language: python
      code: |
        def put(target, path, value):
            *steps, last = path.split('.')
            for step in steps:
                target = getattr(target, step)
            setattr(target, last, value)
  good:
    - {
        language: ruby,
        code: 'def act; return unless %w[start stop].include?(params[:step]); record.send(params[:step]); end',
      }
    - language: php
      code: |
        class Note extends Mailable {
          public $subject;
          function build() { $this->subject = $_GET['a']; return $this->subject($this->subject); }
        }
