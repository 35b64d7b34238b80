id: correctness/unassigned-variable
description: A variable is read before it is assigned
severity: high
languages: [python, php, javascript, typescript]
cwe: [CWE-457]
triggers:
  - tool: unassigned-variable
message: '`$name` is read before it has a value $when'
suggestion: Give `$name` a value on every path before this line.
wrong_if: The path that skips the assignment cannot be taken.
examples:
  bad:
    - language: python
      certainty: likely
      line: 6
      code: |
        def load(path):
            try:
                settings = read(path)
            except OSError:
                logger.warning("no settings")
            return settings
    - language: python
      certainty: likely
      line: 3
      code: |
        count = 0
        def hit():
            count += 1
    - language: php
      certainty: likely
      line: 3
      code: |
        function title($page) {
          if ($page->draft) { $prefix = 'Draft: '; }
          return $prefix . $page->name;
        }
    - language: javascript
      certainty: likely
      line: 2
      code: |
        function total(items) {
          log(sum);
          const sum = add(items);
        }
    - language: python
      certainty: likely
      code: |
        def size(files):
            for file in files:
                total += file.size
  good:
    - path: Note.jsx
      code: 'export function Note({ text }) { const article = <article>{text}</article>; return article; }'
    - language: php
      code: 'function leave() { notify($_SESSION["id"]); $_SESSION = []; }'
    - language: php
      code: 'function title($feed) { $channel = &$feed->channel; return $channel; }'
    - language: javascript
      code: 'export function area(size) { const { width = 1, height = width } = size; return width * height; }'
    - language: python
      code: |
        def run(command):
            try:
                child = start(command)
                child.wait(10)
            except Timeout:
                try:
                    child.stop()
                except Timeout:
                    child.kill()
    - language: python
      code: |
        def send(message, urgent):
            if urgent:
                channel = pager()
            store(message)
            if urgent:
                channel.send(message)
    - language: python
      code: |
        def load(path):
            try:
                settings = read(path)
            except OSError:
                fail("no settings")
            return settings
    - language: php
      code: |
        function title($page) {
          if ($page->draft) { $prefix = 'Draft: '; }
          return ($prefix ?? '') . $page->name;
        }
