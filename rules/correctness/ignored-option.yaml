id: correctness/ignored-option
description: An option is passed to a function that never reads it
severity: medium
languages: [javascript, python, ruby, php]
triggers:
  - tool: ignored-option
message: '`$function` ($place) never reads `$option`, so passing it has no effect'
suggestion: $advice
wrong_if: The option is passed only for a version of `$function` that is still to come.
examples:
  bad:
    - certainty: likely
      files:
        http.js: export function get(url, { timeout = 5, retries }) { return [url, timeout, retries]; }
      code: |
        import { get } from './http';
        get('/a', { timeOut: 1 });
    - certainty: likely
      code: |
        function Badge(props) { return <b>{props.label}</b>; }
        export const badge = <Badge key="a" text="new" />;
    - language: python
      certainty: likely
      code: |
        def connect(host, **options): return options.get("port")
        connect("a", prot=1)
    - language: php
      certainty: likely
      code: |
        function round_to($value) { return $value; }
        round_to(1.25, 1);
  good:
    - language: ruby
      code: |
        module Pictures
          def picture(source, options = {})
            source = themed(source) if options.delete(:theme)
            super
          end
          def thumbnail(path)
            picture(path, loading: "lazy")
          end
        end
    - |
      function Owner({ record }) { return <b>{record.owner}</b>; }
      export const table = <Table><Text source="name" /><Owner source="owner" /></Table>;
    - |
      function show(request, response) { response.send(request.path); }
      export const route = (request, response, next) => show(request, response, next);
    - |
      function get(url, { timeout, ...rest }) { return fetch(url, rest, timeout); }
      get('/a', { method: 'PUT' });
    - |
      function get(url, options) { log(options.name); return fetch(url, options); }
      get('/a', { method: 'PUT' });
