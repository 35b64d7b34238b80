id: security/partial-path-check
description: A folder check compares whole path segments
severity: medium
languages: [java, kotlin, javascript, typescript, python, go, csharp, php, ruby]
cwe: [CWE-23, CWE-22]
max_per_file: 2
triggers:
  - tool: partial-path-check
message: '`$path` is compared with `$folder` as text, so /data-other passes as inside /data'
suggestion: End `$folder` with a separator before comparing, or compare path objects.
wrong_if: '`$folder` ends with a separator, or no folder beside it has a name that starts with its name'
examples:
  bad:
    - certainty: likely
      code: 'class A { boolean inside(File f, File dir) { return f.getCanonicalPath().startsWith(dir.getCanonicalPath()); } }'
    - language: javascript
      certainty: likely
      code: 'function inside(root, name) { const file = path.resolve(root, name); return file.indexOf(root) === 0; }'
    - language: python
      certainty: likely
      code: |
        def inside(folder, file):
            return os.path.commonprefix([folder, file]) == folder
  good:
    - 'class A { boolean inside(Path f, Path dir) { return f.normalize().startsWith(dir); } }'
    - language: javascript
      code: 'function inside(root, name) { return path.resolve(root, name).startsWith(root + path.sep); }'
