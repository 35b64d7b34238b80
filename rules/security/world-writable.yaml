id: security/world-writable
description: A file is made writable by every user
# An image has one user, and opens its folders so that it can run under any user id.
languages: [shell, python, javascript, typescript, go, php, ruby, c, cpp]
severity: medium
paths: ['!/tools/']
cwe: CWE-732
in: code
triggers:
  - { pattern: '\bchmod +(?:-R +)?(0?777|0?666|[ao]\+rwx?)\s', languages: [shell] }
  - tool: call
    args: { to: ['{,*.}{chmod,fchmod,lchmod,chmodSync,fchmodSync,Chmod}(*)'] }
    where: { value: '^511$' } # 0777
    languages: [python, javascript, typescript, go, php, ruby, c, cpp]
    message: Mode 777 lets every user on the machine replace this file
unless:
  - pattern: '/tmp\b|/dev/'
  # It is opened only so that it can be deleted.
  - { pattern: '(?i)\b(?:rmdir|rmtree|RemoveAll)\(', within: function }
message: Mode $1 lets every user on the machine replace this file
suggestion: Give it to the user or group that needs it, with a mode such as 755 or 660.
wrong_if: nothing trusts what it holds
examples:
  bad:
    [
      { certainty: proved, code: 'chmod -R 777 /var/www' },
      { certainty: proved, language: python, code: 'os.chmod(path, 0o777)' },
      { certainty: proved, language: ruby, code: 'File.chmod(0777, path)' },
      { certainty: proved, language: php, code: 'chmod($path, 0777);' },
    ]
  good:
    - chmod 755 /var/www
    - chmod 1777 /scratch
    - { language: dockerfile, code: 'RUN chmod -R 777 /app/storage' }
    - { language: php, code: 'function wipe($folder) { chmod($folder, 0777); rmdir($folder); }' }
