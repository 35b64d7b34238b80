id: security/extension-blocklist
description: Uploads are limited to listed types, and not just kept from a few
severity: medium
languages: [php, java, kotlin, python, javascript, typescript, go, csharp]
cwe: [CWE-434, CWE-184]
max_per_file: 1
triggers:
  - tool: shape
    args:
      is: $NAME = $LIST
      $NAME: { name: '(?i)\W?\w*(block|black|deny|denied|forbid|disallow|ban|bad|danger|illegal|not_?allow)\w*' }
      $LIST:
        any: [{ text: '(?i)\Wphp\W', not: { text: (?i)phar } }, { text: '(?i)\Wjsp\W', not: { text: (?i)jspx } }]
        kind: list|map|call|string
      source: (?i)upload|\$_FILES|multipart
message: '`$NAME` leaves out extensions that servers also run, such as .phar and .jspx'
suggestion: Accept only the extensions that are expected.
wrong_if: the server never runs a file from the folder of uploads
examples:
  bad:
    - certainty: likely
      code: |
        $forbidden = ['php', 'phtml'];
        if (!in_array($extension, $forbidden)) move_uploaded_file($from, $to);
  good:
    - |
      $accepted = ['png', 'jpg'];
      if (in_array($extension, $accepted)) move_uploaded_file($from, $to);
