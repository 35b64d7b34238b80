id: correctness/event-as-argument
description: An event handler gets the event in a parameter that is meant for a setting
severity: medium
languages: [javascript, typescript]
cwe: [CWE-686]
triggers:
  - tool: event-as-argument
message: '`$function` is called with the event, which it takes for its parameter `$parameter` ($place)'
suggestion: Pass `() => $function()` instead.
wrong_if: The handler is called with no arguments, or with a value that is meant for `$parameter`.
examples:
  bad:
    - certainty: likely
      code: |
        function save(asDraft = false) { store(asDraft); }
        button.addEventListener('click', save);
      fixed: |
        function save(asDraft = false) { store(asDraft); }
        button.addEventListener('click', () => save());
  good:
    - |
      function save(event) { event.preventDefault(); }
      button.addEventListener('click', save);
    - |
      function show(text = '') { print(text); }
      socket.on('message', show);
