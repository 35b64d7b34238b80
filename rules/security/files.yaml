version: 1
definitions:
  - &all [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
rules:
  - id: security/path-traversal
    description: Outside data cannot steer a file path out of its folder
    severity: high
    languages: *all
    cwe: [CWE-22]
    max_per_file: 5
    triggers:
      - flow: { sources: [request, parameter], sinks: [path, join] }
    message: '`$source` ($origin) reaches the path given to `$sink`, where ../ leads out of the folder'
    suggestion: Resolve the path, and refuse it unless it lies inside the intended folder.
    wrong_if: '`$source` cannot contain .. or an absolute path when it gets here'
    examples:
      bad:
        - |
          const fs = require('fs'), path = require('path');
          http.createServer((incoming, outgoing) => fs.createReadStream(path.join(root, incoming.url)).pipe(outgoing));
        - {
            language: python,
            code: "def get(request):\n    return open(os.path.join(ROOT, request.GET['name'])).read()",
          }
        - {
            language: go,
            code: "package a\nfunc get(r *http.Request) { os.ReadFile(filepath.Join(root, r.FormValue(\"name\"))) }",
          }
        - { language: php, code: 'include "pages/" . $_GET["page"];' }
      good:
        - |
          app.get('/', (req, res) => {
            const file = path.join(root, req.query.name);
            if (!path.resolve(file).startsWith(root + path.sep)) return res.sendStatus(403);
            fs.createReadStream(file).pipe(res);
          });
        - app.get('/', (req, res) => fs.readFileSync(path.join(root, path.basename(req.query.name))));
        - "app.get('/', (req, res) => res.sendFile(req.query.name, { root }));"

  - id: security/archive-traversal
    description: An archive's entries are extracted only inside the target folder
    severity: high
    languages: *all
    cwe: [CWE-22]
    triggers:
      - flow: { sources: [archive], sinks: [path, join] }
      - tool: call
        args: { to: ['{tarfile.open,TarFile}.extract{,all} unless filter', 'shutil.unpack_archive unless filter'] }
        languages: [python]
        certainty: likely
        message: "`$call` has no filter, so it writes wherever the archive's names and links point"
    message: '`$source` ($origin) reaches the path given to `$sink`, so an entry named ../x is written outside the folder'
    suggestion: Refuse each entry whose resolved path is outside the target folder. In Python, pass filter="data".
    wrong_if: the archive always comes from this project
    examples:
      bad:
        - {
            language: java,
            code: 'class A { void put(File dir, ZipEntry item) { new FileOutputStream(new File(dir, item.getName())); } }',
          }
        - language: go
          code: |
            package a
            func unpack(in io.Reader, dir string) { tr := tar.NewReader(in); for { h, _ := tr.Next(); os.Create(filepath.Join(dir, h.Name)) } }
        - { language: python, code: "with tarfile.open(name) as tar:\n    tar.extractall(folder)" }
      good:
        - language: java
          code: |
            class A { void put(File dir, ZipEntry item) throws IOException {
              File out = new File(dir, item.getName());
              if (!out.toPath().normalize().startsWith(dir.toPath())) throw new IOException();
              new FileOutputStream(out); } }
        - { language: python, code: 'tarfile.open(name).extractall(folder, filter="data")' }

  - id: security/partial-path-check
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
        [
          'class A { boolean inside(File f, File dir) { return f.getCanonicalPath().startsWith(dir.getCanonicalPath()); } }',
        ]
      good: ['class A { boolean inside(Path f, Path dir) { return f.normalize().startsWith(dir); } }']

  - id: security/unrestricted-upload
    description: An upload is not saved under a name that the client chose
    severity: high
    languages: *all
    cwe: [CWE-434, CWE-22]
    triggers:
      - flow: { sinks: [upload] }
    message: '`$source` ($origin) names the file that `$sink` saves, so a client can plant a script or overwrite a file'
    suggestion: Save it under a generated name, with an extension from a fixed list.
    wrong_if: the name and its extension are checked before they get here
    examples:
      bad:
        - { language: php, code: 'move_uploaded_file($_FILES["f"]["tmp_name"], "up/" . $_FILES["f"]["name"]);' }
      good:
        - { language: php, code: 'move_uploaded_file($_FILES["f"]["tmp_name"], "up/" . uniqid() . ".png");' }

  - id: security/xml-external-entities
    description: XML parsers do not resolve external entities
    severity: high
    languages: [java, kotlin, python, javascript, typescript, php, csharp, c, cpp, ruby]
    cwe: [CWE-611, CWE-776]
    in: code
    triggers:
      - pattern: '\b((?:DocumentBuilder|SAXParser|XMLInput)Factory\.new(?:Instance|Factory)|XMLReaderFactory\.createXMLReader|new SAX(?:Reader|Builder))\('
        languages: [java, kotlin]
        certainty: likely
        message: The parser from `$1` resolves external entities, and nothing in this file turns that off
      - pattern: '\b(resolve_entities\s*=\s*True|noent\s*:\s*true|LIBXML_NOENT|XML_PARSE_NOENT|DtdProcessing\.Parse|ParseOptions::NOENT)\b'
        certainty: likely
    unless:
      - pattern: 'disallow-doctype-decl|external-general-entities|SUPPORT_DTD|SUPPORTING_EXTERNAL|ACCESS_EXTERNAL_DTD|FEATURE_SECURE_PROCESSING|setEntityResolver|XmlResolver\s*=\s*null|#\s*define\s+XML_'
        within: file
    message: '`$1` lets a document pull in local files and addresses through external entities'
    suggestion: Turn off DTDs and external entities on this parser.
    wrong_if: it only ever reads XML that this project wrote
    examples:
      bad:
        - 'class A { Object parser() { return DocumentBuilderFactory.newInstance(); } }'
        - { language: python, code: 'parser = etree.XMLParser(resolve_entities=True)' }
      good:
        - |
          class A { void parser() throws Exception { var factory = DocumentBuilderFactory.newInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true); } }
