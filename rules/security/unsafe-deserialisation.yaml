id: security/unsafe-deserialisation
description: Outside data is never given to a deserialiser that can build any object
severity: critical
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-502]
in: code
triggers:
  - flow: { sources: [request, stored, parameter], sinks: [deserialise] }
  - tool: call
    args:
      {
        to:
          [
            'yaml.unsafe_load',
            'yaml.{load,load_all} unless 1',
            'yaml.{load,load_all} if yaml.UnsafeLoader',
            'yaml.{load,load_all} if yaml.Loader',
          ],
      }
    languages: [python]
    certainty: likely
    message: This YAML loader builds any Python object that the document names
  - pattern: '\.(enableDefaultTyping\(|addPermission\(AnyTypePermission|setAutoTypeSupport\(true)|\bFeature\.SupportAutoType\b|\bTypeNameHandling\.(?:All|Auto|Objects)\b'
    languages: [java, kotlin, csharp]
    certainty: likely
    message: This setting lets a document name any class for the deserialiser to build
  - tool: shape
    languages: [java, kotlin]
    args: { is: ObjectInputStream($INPUT), $INPUT: { text: '(?i)\b(?:\w*socket|conn\w*)\.getInputStream\(' } }
    message: Whoever is at the other end of `$INPUT` chooses which classes are built
  - tool: call
    languages: [python]
    args: { to: ['*.recv_pyobj()'] }
    certainty: likely
    message: '`$call` unpickles whatever the other end sends, which can run code'
  - tool: old-default
    args: { library: snakeyaml }
    languages: [java, kotlin]
    message: In this project's SnakeYAML 1, `$call` builds any class that the document names
unless:
  - pattern: 'ruamel|setObjectInputFilter'
    within: file
message: '`$source` ($origin) reaches `$sink`, which can build objects that run code'
suggestion: Read it with a format that holds only data, such as JSON or a safe YAML loader.
wrong_if: the data is signed or written by this program, and that is checked first
examples:
  bad:
    - {
        certainty: likely,
        language: csharp,
        code: 'class A { void F() { s.TypeNameHandling = TypeNameHandling.All; } }',
      }
    - {
        certainty: likely,
        language: python,
        code: "import pickle, base64\ndef load(request):\n    return pickle.loads(base64.b64decode(request.COOKIES['cart']))",
      }
    - { certainty: likely, language: python, code: 'config = yaml.load(stream.read())' }
    - { certainty: proved, language: php, code: '$cart = unserialize($_COOKIE["cart"]);' }
    - { certainty: likely, language: python, code: 'job = socket.recv_pyobj()' }
    - certainty: likely
      language: java
      code: 'class A { Object f() { return new ObjectInputStream(socket.getInputStream()).readObject(); } }'
  good:
    - { language: csharp, code: "class A {\n  // TypeNameHandling = TypeNameHandling.All,\n}" }
    - {
        language: python,
        code: "def load(request):\n    return yaml.load(request.POST['cart'], Loader=yaml.SafeLoader)",
      }
