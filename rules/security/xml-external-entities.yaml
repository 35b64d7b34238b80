id: security/xml-external-entities
description: XML parsers do not resolve external entities
severity: high
languages: [java, kotlin, python, javascript, typescript, php, csharp, c, cpp, ruby]
cwe: [CWE-611, CWE-776]
in: code
triggers:
  - tool: open-xml-parser
    languages: [java, kotlin]
    message: The parser from `$call` resolves external entities, and nothing is sure to turn that off
  - tool: shape
    languages: [java, kotlin]
    args:
      is: ['$_.evaluate(..., $INPUT)', '$_.evaluate(..., $INPUT, $_)']
      $INPUT: { origin: InputSource($_) }
    message: XPath parses `$INPUT` with a parser of its own, which resolves external entities
  - tool: old-default
    args: { library: lxml }
    languages: [python]
    message: Before lxml 5, `$call` resolves external entities, and this project does not ask for lxml 5
  - tool: shape
    languages: [php]
    args: { is: libxml_disable_entity_loader(false), not: { source: 'entity_loader\( ?(?:true ?)?\)' } }
    message: '`$0` lets a document pull in local files and addresses through external entities'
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
  - pattern: '\.(XML_PARSE_NOENT)\b'
    languages: [javascript, typescript]
    certainty: likely
    message: '`$1` lets a document pull in local files and addresses through external entities'
unless:
  - pattern: 'XmlResolver\s*=\s*null|#\s*define\s+XML_'
    within: file
message: 'This setting of `$call` lets a document pull in local files and addresses through external entities'
suggestion: Turn off DTDs and external entities on this parser.
wrong_if: it only ever reads XML that this project wrote
examples:
  bad:
    - certainty: likely
      code: 'class A { Object parser() { return DocumentBuilderFactory.newInstance(); } }'
    - certainty: likely
      code: |
        class A { void parse(boolean strict, Reader text) { var factory = XMLInputFactory.newInstance();
          if (strict) factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
          factory.createXMLStreamReader(text); } }
    - certainty: likely
      code: 'class A { void f(Reader text) { TransformerFactory.newInstance().newTransformer().transform(new StreamSource(text), out); } }'
    - { certainty: likely, language: python, code: 'parser = etree.XMLParser(resolve_entities=True)' }
    - certainty: likely
      language: php
      code: |
        simplexml_load_string($text, null, LIBXML_NOCDATA | LIBXML_NOENT);
    - certainty: likely
      language: csharp
      code: |
        class A { object s = new XmlReaderSettings { DtdProcessing = DtdProcessing.Parse }; }
    - certainty: likely
      code: 'class A { Object f(Reader text) { return xpath.evaluate("/a", new InputSource(text)); } }'
    - {
        certainty: likely,
        language: python,
        code: "from lxml import etree\ndef read(data):\n    return etree.fromstring(data)",
      }
    - { certainty: likely, language: php, code: 'libxml_disable_entity_loader(false);' }
  good:
    - language: python
      code: |
        from lxml import etree
        def read(data):
            return etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    - 'class A { void f(Node tree) { TransformerFactory.newInstance().newTransformer().transform(new DOMSource(tree), out); } }'
    - 'class A { Object empty() { return DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument(); } }'
    - |
      class A { void parser() throws Exception { var factory = DocumentBuilderFactory.newInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true); } }
