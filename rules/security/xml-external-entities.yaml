id: security/xml-external-entities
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
