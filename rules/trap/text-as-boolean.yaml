id: trap/text-as-boolean
description: Text is converted to a boolean, so that "false" is true
severity: medium
languages: [python, javascript, typescript, java, kotlin]
max_per_file: 3
triggers:
  - tool: shape
    languages: [python]
    args: { is: '$_.add_argument(..., type: bool, ...)' }
    message: With `type=bool` any text is true, so passing False to this option turns it on
  - tool: shape
    languages: [python]
    args:
      is: bool($READ)
      $READ:
        - $_.getenv(...)
        - $_.{environ|GET|POST|args|query_params}.get(...)
        - $_.{environ|GET|POST|args|query_params}[$_]
      text: (?i),\s*.(false|true|0|1)\W
  - tool: shape
    languages: [python]
    args:
      is: ['$_.getenv($_, $DEFAULT)', '$_.environ.get($_, $DEFAULT)']
      $DEFAULT: { kind: boolean }
      parent: [{ kind: assign }, { kind: if }]
      argument:
        {
          literal: '(?i)(.*_)?(debug|enabled?|disabled?|use|allow|is|skip|force|verify|secure|verbose|hide|show)(_.*)?',
        }
  - tool: shape
    languages: [javascript, typescript]
    args:
      is: [Boolean($READ), '$READ {\|\||\?\?} false']
      $READ:
        - is: $_.{env|query}.{.*}
          all: [{ text: (?i)enable|disable|debug|allow|secure|verify|\Wuse_|skip|dry_?run }]
        - is: '{localStorage|sessionStorage}.getItem($_)'
          text: (?i)enable|disable|debug|show|hid|dark|collapse|open
      not: { parent: { kind: call|binary } }
  - tool: shape
    languages: [java, kotlin]
    args: { is: Boolean.getBoolean($TEXT), $TEXT: { kind: call, name: get\w* } }
    message: '`Boolean.getBoolean` reads the system property with this name, so it is false for the text "true"'
message: '`$0` is true for any text that is not empty, "false" and "0" among them'
suggestion: Compare the text with the words that mean yes.
wrong_if: only whether the setting is present matters
examples:
  bad:
    - { certainty: likely, code: "parser.add_argument('--force', type=bool)" }
    - { certainty: likely, code: "DEBUG = bool(os.environ.get('DEBUG', 'False'))" }
    - { certainty: likely, code: "DEBUG = os.getenv('DEBUG', False)" }
    - language: javascript
      certainty: likely
      code: const secure = Boolean(process.env.SECURE_COOKIES);
    - language: java
      certainty: likely
      code: class A { boolean on(Properties all) { return Boolean.getBoolean(all.getProperty("on")); } }
  good:
    - DEBUG = os.getenv('DEBUG', '') == 'true'
    - { language: javascript, code: const hasKey = Boolean(process.env.API_KEY); }
    - language: javascript
      code: |
        const signedIn = Boolean(localStorage.getItem('token'));
