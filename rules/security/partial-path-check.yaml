id: security/partial-path-check
description: A folder check compares whole path segments
severity: medium
languages: [java, kotlin]
cwe: [CWE-23]
in: code
triggers:
  - pattern: '(\w+)\.(?:getCanonicalPath\(\)|canonicalPath)\.startsWith\((\w+)\.(?:getCanonicalPath\(\)|canonicalPath)\)'
message: The path of `$1` is compared with `$2` as text, so /data-other passes as inside /data
suggestion: Compare Path objects, as in `$1.getCanonicalFile().toPath().startsWith($2.getCanonicalFile().toPath())`.
wrong_if: no folder beside `$2` has a name that starts with its name
examples:
  bad:
    ['class A { boolean inside(File f, File dir) { return f.getCanonicalPath().startsWith(dir.getCanonicalPath()); } }']
  good: ['class A { boolean inside(Path f, Path dir) { return f.normalize().startsWith(dir); } }']
