id: security/unrestricted-upload
description: An upload is not saved under a name that the client chose
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-434, CWE-22]
triggers:
  - flow: { sinks: [upload] }
message: '`$source` ($origin) names the file that `$sink` saves, so a client can plant a script or overwrite a file'
suggestion: Save it under a generated name, with an extension from a fixed list.
wrong_if: the name and its extension are checked before they get here
examples:
  bad:
    - {
        certainty: proved,
        language: php,
        code: 'move_uploaded_file($_FILES["f"]["tmp_name"], "up/" . $_FILES["f"]["name"]);',
      }
  good:
    - { language: php, code: 'move_uploaded_file($_FILES["f"]["tmp_name"], "up/" . uniqid() . ".png");' }
