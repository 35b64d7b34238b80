id: correctness/undefined-name
description: A name is read that nothing defines
severity: high
languages: [python, javascript, typescript, php, ruby, c, cpp, rust]
triggers:
  - tool: undefined-name
message: '`$name` is not defined here, so this line fails'
suggestion: $advice
wrong_if: A host or a build tool provides `$name` as a global.
examples:
  bad:
    - line: 3
      certainty: likely
      code: |
        def save(response, store):
            settings = response.json()
            store.save(setings)
      fixed: |
        def save(response, store):
            settings = response.json()
            store.save(settings)
    - certainty: likely
      before: |
        import os
        def home():
            return os.getenv("HOME")
      after: |
        def home():
            return os.getenv("HOME")
    - language: javascript
      certainty: likely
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
      certainty: likely
      files:
        list.tsx: import { Avatar } from './avatar';
      path: card.tsx
      code: export const Card = () => <Avatar />;
    - language: php
      certainty: likely
      code: |
        function notify($users, $text) {
          array_map(function ($user) { $user->send($text); }, $users);
        }
    - language: ruby
      certainty: likely
      before: |
        def greet(visitor)
          puts visitor.name
        end
      after: |
        def greet(guest)
          puts visitor.name
        end
    - path: views.py
      certainty: likely
      files:
        models.py: import logging
      code: logging.info("ready")
    - certainty: likely
      code: |
        def save(store, config):
            store.save(cfg)
    - language: ruby
      certainty: likely
      line: 3
      code: |
        class Greeter < Base
          def greet(visitor)
            puts vistor.name if visitor
          end
        end
    - language: c
      certainty: likely
      line: 4
      code: |
        void start(void) {
          log_line(getenv("HOME"));
        #ifdef _WIN32
          log_lien(getenv("USERPROFILE"));
        #endif
        }
    - language: rust
      certainty: likely
      line: 4
      code: |
        #[cfg(unix)]
        fn width(text: &str) -> usize { text.len() }
        #[cfg(windows)]
        fn width(line: &str) -> usize { text.len() }
    - path: Card.vue
      certainty: likely
      line: 2
      code: |
        <template>
          <button @click="remove">{{ title }}</button>
        </template>
        <script>
        export default { props: ['title'], methods: { destroy() {} } };
        </script>
    - path: app/Jobs/Send.php
      certainty: likely
      files:
        app/Other.php: '<?php namespace App; use Vendor\Cache;'
      code: '<?php namespace App\Jobs; function f() { return Cache::get("a"); }'
    - language: php
      certainty: likely
      code: '<?php namespace App; function f() { try { send(); } catch (Exception $e) { return 1; } }'
    - language: php
      certainty: likely
      code: '<?php class A { static function f() { return $this->size; } }'
    - language: php
      certainty: likely
      code: '<?php class A { static function f($key) { return get(PREFIX . $id); } function g($id) {} }'
    - language: javascript
      certainty: likely
      code: 'export function each(run) { for (i = 0; i < 3; i++) run(i); }'
  good:
    - path: example.ts
      files:
        app.ts: export const app = 1;
      code: |
        import { app } from './app';
        export function start() {
          // @ts-expect-error The host supplies it.
          return runtime.serve(app);
        }
    - path: Row.vue
      code: |
        <template>
          <button @click="delete errors.name" />
        </template>
        <script>
        export default { props: ['errors'] };
        </script>
    - path: Form.vue
      files:
        app.js: "import methods from './methods'; app.mixin({ methods });"
        methods.js: 'export default { notify(text) { show(text); } };'
      code: |
        <script>
        export default { methods: { save() { this.notify('Saved'); } } };
        </script>
    - path: src/total.ts
      files:
        src/names.d.ts: "declare global {\n  const computed: typeof import('vue').computed;\n}\n"
        src/other.ts: "import { computed } from 'vue';"
      code: 'export const total = computed(() => 1);'
    - path: Note.vue
      code: |
        <template>
          <p>{{ $t('You won\'t need the codes') }}</p>
        </template>
        <script>
        export default {};
        </script>
    - path: Bar.vue
      code: |
        <template>
          <p :title="barColor" />
        </template>
        <script>
        export default { props: { 'bar-color': String } };
        </script>
    - path: Help.vue
      code: |
        <template>
          <code v-pre>{{ sample }}</code>
        </template>
        <script>
        export default {};
        </script>
    - path: Tunnel.vue
      code: |
        <template>
          <p>{{ running }}</p>
        </template>
        <script>
        export default { data() { return this.$root.tunnel; } };
        </script>
    - language: javascript
      code: 'Object.keys(themes).forEach(function (theme) { register(theme, themes[theme]); });'
    - language: javascript
      code: |
        // The page exports the routes.
        function start(app) { app.set(routes); }
    - path: app/Jobs/Send.php
      files:
        app/Jobs/Batch.php: '<?php namespace App\Jobs; class Batch {}'
        app/Other.php: '<?php namespace App; use Vendor\Batch;'
      code: '<?php namespace App\Jobs; function f() { try { new Batch(); } catch (\Exception $e) { return 1; } }'
    - language: javascript
      code: |
        importScripts('tools.js');
        export const f = () => tools.run(tool);
    - path: List.vue
      code: |
        <template>
          <li v-for="item in items" :class="{ active: item.on }" @click="$emit('pick', item)">{{ item.name }}</li>
        </template>
        <script setup>
        defineProps(['items']);
        </script>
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
    - language: php
      code: |
        <?php
        require 'setup.php';
        usort($rows, function ($a, $b) use ($ranks) { return $ranks[$a] - $ranks[$b]; });
