id: security/partial-path-check
description: A folder check compares whole path segments
severity: medium
languages: [java, kotlin, javascript, typescript, python, go, csharp, php, ruby]
cwe: [CWE-23, CWE-22]
max_per_file: 2
triggers:
  - tool: partial-path-check
  - tool: shape
    languages: [java, kotlin, python]
    args:
      is:
        - $path.{toPath|toAbsolutePath|getPath|getAbsolutePath}().startsWith($folder)
        - $path.{starts[wW]ith}($folder)
      $path: { origin: ['$ROOT.resolve($NAME)', 'File($ROOT, $NAME)', 'os.path.join($ROOT, $NAME)'] }
      $NAME: { not: { fact: constant } }
      $folder: { has: $ROOT }
      not: { function: { text: '(?i)normali[sz]e|canonical|real_?path|normpath|abspath|resolve\(\)|["'']\.\.' } }
    message: '`$path` still holds any ../ that `$NAME` has, so it starts with `$folder` and yet lies outside it'
message: '`$path` is compared with `$folder` as text, so /data-other passes as inside /data'
suggestion: Resolve `$path` first. Then compare path objects, or end `$folder` with a separator.
wrong_if: 'no path outside `$folder` can pass this test'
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
    - certainty: likely
      language: java
      code: 'class A { boolean isInside(Path root, String name) { return root.resolve(name).startsWith(root); } }'
  good:
    - {
        language: java,
        code: 'class A { boolean f(Path rootPath, String a) { return rootPath.resolve(a).normalize().startsWith(rootPath); } }',
      }
    - language: java
      code: 'class A { boolean isInside(Path root, String name) { return root.resolve(name).normalize().startsWith(root); } }'
    - 'class A { boolean inside(Path f, Path dir) { return f.normalize().startsWith(dir); } }'
    - language: javascript
      code: 'function inside(root, name) { return path.resolve(root, name).startsWith(root + path.sep); }'
