id: correctness/undefined-name
description: Every name that is read is defined
severity: high
languages: [python, javascript, typescript, php, ruby]
triggers:
  - tool: undefined-name
message: '`$name` is not defined here, so this line fails when it runs'
suggestion: $advice
wrong_if: A host or a build tool provides `$name` as a global.
examples:
  bad:
    - line: 3
      code: |
        def save(response, store):
            settings = response.json()
            store.save(setings)
      fixed: |
        def save(response, store):
            settings = response.json()
            store.save(settings)
    - before: |
        import os
        def home():
            return os.getenv("HOME")
      after: |
        def home():
            return os.getenv("HOME")
    - language: javascript
      line: 6
      code: |
        export function total(items) {
          if (items.length > 0) {
            const sum = add(items);
            log(sum);
          }
          return sum;
        }
        function add() {}
        function log() {}
    - language: typescript
      files:
        list.tsx: import { Avatar } from './avatar';
      path: card.tsx
      code: export const Card = () => <Avatar />;
    - language: php
      code: |
        function notify($users, $text) {
          array_map(function ($user) { $user->send($text); }, $users);
        }
    - language: ruby
      before: |
        def greet(visitor)
          puts visitor.name
        end
      after: |
        def greet(guest)
          puts visitor.name
        end
    - path: views.py
      files:
        models.py: import logging
      code: logging.info("ready")
    - |
      def save(store, config):
          store.save(cfg)
  good:
    - |
      def load():
          return lookup(cache.key)
    - |
      from settings import *
      print(DEBUG)
    - |
      try:
          text = string_type
      except NameError:
          text = str
    - language: javascript
      code: |
        export const width = typeof host === 'undefined' ? innerWidth : host.width;
        export const codec = new VideoDecoder({});
    - language: javascript
      files:
        other.js: export const count = useState(0);
      code: export const name = useState('');
    - language: php
      code: |
        function year($date) {
          preg_match('/\d+/', $date, $found);
          $all[] = $found[0];
          return isset($zone) ? $zone : $all;
        }
    - language: ruby
      code: |
        def greet
          puts current_user.name
        end
