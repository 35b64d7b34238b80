id: security/xml-external-entities
description: XML parsers do not resolve external entities
severity: high
languages: [java, kotlin, python, javascript, typescript, php, csharp, c, cpp, ruby]
cwe: [CWE-611, CWE-776]
in: code
triggers:
  - tool: call
    args:
      to:
        - '{DocumentBuilder,SAXParser,XMLInput}Factory.new{Instance,Factory}()'
        - '{XMLReaderFactory.createXMLReader,SAXReader,SAXBuilder}()'
    languages: [java, kotlin]
    message: The parser from `$call` resolves external entities, and nothing in this file turns that off
    certainty: likely
  - tool: call
    args:
      to:
        - '{resolve_entities,noent}:'
        - '*.substituteEntities='
        - '*.setFeature(1) if xml.sax.handler.feature_external_ges'
    where: { value: '^(?:true|1)$' }
    languages: [python, javascript, typescript, php]
    certainty: likely
  - tool: call
    args:
      to:
        - '{simplexml_load_*,SimpleXMLElement,*.loadXML,*.load,*.open,xmlRead*,xmlCtxtRead*,xmlCtxtUseOptions,Nokogiri.XML,XML.parse}(1+)'
    where: { value: 'NOENT$' }
    languages: [php, c, cpp, ruby]
    certainty: likely
  - tool: call
    args:
      to:
        - 'DtdProcessing:'
        - '*.DtdProcessing='
    where: { value: '\.Parse$' }
    languages: [csharp]
    certainty: likely
unless:
  - pattern: 'disallow-doctype-decl|external-general-entities|SUPPORT_DTD|SUPPORTING_EXTERNAL|ACCESS_EXTERNAL_DTD|FEATURE_SECURE_PROCESSING|setEntityResolver|XmlResolver\s*=\s*null|#\s*define\s+XML_'
    within: file
message: 'This setting of `$call` lets a document pull in local files and addresses through external entities'
suggestion: Turn off DTDs and external entities on this parser.
wrong_if: it only ever reads XML that this project wrote
examples:
  bad:
    - 'class A { Object parser() { return DocumentBuilderFactory.newInstance(); } }'
    - { language: python, code: 'parser = etree.XMLParser(resolve_entities=True)' }
    - language: php
      code: |
        simplexml_load_string($text, null, LIBXML_NOCDATA | LIBXML_NOENT);
    - language: csharp
      code: |
        class A { object s = new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse }; }
  good:
    - |
      class A { void parser() throws Exception { var factory = DocumentBuilderFactory.newInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true); } }
