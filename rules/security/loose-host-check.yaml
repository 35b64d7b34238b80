id: security/loose-host-check
description: A host is compared whole, not by a part of its text
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-20, CWE-601, CWE-918, CWE-346]
triggers:
  - tool: loose-host-check
message: "`$address` is matched against `$host` as a piece of text, which an attacker's own host name can also contain"
suggestion: Parse the address, and compare its host with `$host` exactly, or by a suffix that starts with a dot.
wrong_if: nothing is trusted because of this test
examples:
  bad:
    - certainty: likely
      code: if (origin.endsWith('example.com')) allow();
    - { certainty: likely, language: python, code: "if 'example.com' in url:\n    allow()" }
    - certainty: likely
      code: const isAllowed = (origin) => sites.some((allowedOrigin) => origin.startsWith(allowedOrigin));
    - language: python
      certainty: likely
      code: |
        def is_allowed(host, entry):
            domain = entry.lstrip('.')
            return entry.startswith('.') and host.endswith(domain)
  good:
    - |
      function importerFor(url) {
        validate(url);
        if (url.includes('videos.com')) return videoImporter;
      }
    - if (url.includes('videos.com')) return findChannel(url);
    - language: python
      code: |
        def is_allowed(host, domain):
            return domain.startswith('.') and host.endswith(domain)
    - if (hostname === 'example.com' || hostname.endsWith('.example.com')) allow();
