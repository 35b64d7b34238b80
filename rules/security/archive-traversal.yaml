id: security/archive-traversal
description: An archive's entries are extracted only inside the target folder
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-22]
triggers:
  - flow: { sources: [archive], sinks: [path, join] }
  - tool: call
    args: { to: ['{tarfile.open,TarFile,tar,tf,tar_file,tar_ref,tar_obj,tarball}.extract{,all} unless filter'] }
    languages: [python]
    certainty: likely
    message: "`$call` has no filter, so it writes wherever the archive's names and links point"
  - tool: shape
    languages: [python]
    args:
      is: $ARCHIVE.extractall(...)
      source: \btarfile\.open\b
      $ARCHIVE: { not: { origin: { text: '(?i)zip|rar|7z' } } }
      function: { text: \btarfile\b }
      not: [{ text: filter|members }, { $ARCHIVE: { name: '(?i)\w*zip\w*|zf?' } }]
    message: '`$0` has no filter, so it writes wherever the names and links in a tar file point'
  - tool: shape
    languages: [python]
    args: { is: shutil.unpack_archive(...), not: { text: filter }, function: { text: '(?i)\btar\b|tgz|gztar|tarball' } }
    message: '`$0` has no filter, so it writes wherever the names and links in a tar file point'
  - tool: shape
    languages: [go]
    args:
      is: '{filepath|path}.Join($_, $NAME)'
      $NAME: { kind: member, name: '(?i)name|path' }
      all: [{ source: '"archive/(?:zip|tar)"' }, { loop: { text: 'os\.(?:Create|OpenFile|WriteFile)\(' } }]
      not: { source: '"\.\.|IsLocal|HasPrefix|SecureJoin|OpenRoot|[vV]alid|[sS]aniti[sz]|[sS]afe|NewWriter' }
    message: '`$NAME` is joined to the folder with no check, so an entry named ../x is written outside it'
message: '`$source` ($origin) reaches the path given to `$sink`, so an entry named ../x is written outside the folder'
suggestion: Refuse each entry whose resolved path is outside the target folder. In Python, pass filter="data".
wrong_if: the archive always comes from this project
examples:
  bad:
    - certainty: likely
      language: python
      code: |
        def unpack(name, out):
            with zipfile.ZipFile(name) as bundle:
                for entry in bundle.namelist():
                    target = os.path.join(out, entry)
                    if os.path.exists(target): open(target, 'w')
    - {
        certainty: likely,
        language: java,
        code: 'class A { void put(File dir, ZipEntry item) { new FileOutputStream(new File(dir, item.getName())); } }',
      }
    - certainty: likely
      language: go
      code: |
        package a
        func unpack(in io.Reader, dir string) { tr := tar.NewReader(in); for { h, _ := tr.Next(); os.Create(filepath.Join(dir, h.Name)) } }
    - { certainty: likely, language: python, code: "with tarfile.open(name) as tar:\n    tar.extractall(folder)" }
    - language: java
      certainty: likely
      code: |
        class A { void unpack(ZipEntry entry, File folder) {
          String name = entry.getName();
          if (name != null) writer.write(new File(folder, name));
        } }
    - language: go
      certainty: likely
      code: |
        package a
        import "archive/zip"
        func (b *Bundle) save(dir string) { for _, item := range b.items { os.Create(filepath.Join(dir, item.name)) } }
    - { certainty: likely, language: python, code: "def unpack(tarball):\n    shutil.unpack_archive(tarball, out)" }
    - language: python
      certainty: likely
      code: |
        def unpack(name, opener=tarfile.open):
            with opener(name) as bundle:
                bundle.extractall(out)
    - certainty: likely
      language: java
      code: 'class A { void put(String dir, ZipEntry item) { save(new File(dir + File.separator + item.getName())); } }'
  good:
    - language: go
      code: |
        package a
        import "os"
        func prune(it *Objects) { item, _ := it.Next(); os.Remove("/srv/" + item.Name) }
    - language: python
      code: |
        def unpack(name, out):
            with zipfile.ZipFile(name) as bundle:
                for entry in bundle.namelist():
                    target = os.path.join(out, entry)
                    if os.path.exists(target): open(target, 'r')
    - { language: python, code: "def unpack(backup):\n    shutil.unpack_archive(backup, out, 'zip')" }
    - language: java
      code: |
        class A { void put(File dir, ZipEntry item) throws IOException {
          File out = new File(dir, item.getName());
          if (!out.toPath().normalize().startsWith(dir.toPath())) throw new IOException();
          new FileOutputStream(out); } }
    - { language: python, code: 'tarfile.open(name).extractall(folder, filter="data")' }
