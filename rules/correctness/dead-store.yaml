id: correctness/dead-store
description: A value is stored and never read
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-563]
triggers:
  - tool: dead-store
message: The value stored in `$target` $fate
suggestion: Use the value where it was meant to be used, or remove the assignment.
wrong_if: the assignment is made for a side effect, such as that of a setter.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def find(name):
            clean_name = name.strip()
            return users.get(name)
    - language: go
      certainty: likely
      code: |
        func (b *Box) Resize(width, height int) {
          b.width = width
          b.width = height
        }
    - language: javascript
      certainty: likely
      code: |
        function total(items, rate) {
          let sum = add(items);
          report(sum);
          sum = sum * rate;
          return add(items);
        }
    - language: php
      certainty: suspected
      code: |
        function owner($entity) {
            $column = $entity->shared ? 'team_id' : 'user_id';
            return $entity->user_id;
        }
  good:
    - language: javascript
      code: |
        function label(user) {
          let text = user.id;
          if (user.name) text = user.name;
          text += '!';
          return text;
        }
    - language: php
      code: |
        function show($user) {
            $title = $user->name;
            return view('page', compact('title'));
        }
    - language: javascript
      code: |
        async function load(state) {
          state.loading = true;
          state.rows = await fetchRows();
          state.loading = false;
        }
    - language: ruby
      code: |
        def name=(text)
          text = text.strip
          super
        end
    - language: php
      code: |
        function clean($names) {
            foreach ($names as &$name) {
                $name = trim($name);
            }
            return $names;
        }
    - language: ruby
      code: |
        def row(item)
          total = item.price
          total = total * 2
          { total: }
        end
    - language: javascript
      code: |
        function store(path, rows) {
          let name = baseName(path);
          name = pickName(path);
          let result = query(name);
          show(result);
          result = query(rows);
        }
    - language: python
      code: |
        store = None
        def ask(topic, hint):
            if store is None:
                return None
            prompt = f"About {topic}"
            if hint:
                prompt += f" and {hint}"
            return store.ask(prompt)
    - language: kotlin
      code: |
        fun resetZoom(view: View) {
            view.settings.overview = false
            view.settings.overview = true
        }
    - language: python
      code: |
        def clear(first, second):
            reply = login()
            show(reply)
            reply = remove(first)
            wait()
            reply = remove(second)
            return reply
    - language: python
      code: |
        def copy(book, draft):
            book.author = draft.author
            book.author = draft.author
    - path: page.html
      code: |
        <script>
        {{ if .Detailed }}
        page.rows = {{ .Rows }}
        {{ else }}
        page.rows = 0
        {{ end }}
        </script>
    - language: python
      code: |
        def shift(area, step):
            first_area = area
            area = move(area, step)
            return draw(area)
