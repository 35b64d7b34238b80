id: correctness/copy-paste-slip
description: A copied line was not fully edited
severity: medium
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-1164]
triggers:
  - tool: copy-paste-slip
message: '$slip'
suggestion: Change the copy to what was meant, or remove it.
wrong_if: the repetition is deliberate.
examples:
  bad:
    - language: java
      certainty: likely
      code: |
        class Box {
          boolean fits(Box other) { return other.width < other.width; }
        }
    - language: python
      certainty: likely
      code: |
        if size > 10:
            big()
        elif size > 10:
            medium()
    - language: javascript
      certainty: likely
      code: 'const limits = { min: 1, max: 5, min: 2 };'
    - language: go
      certainty: likely
      code: |
        func pick(fast bool) {
          if fast {
            run(1)
          } else {
            run(1)
          }
        }
    - language: csharp
      certainty: likely
      code: |
        class User {
          User(string name) { name = name; }
        }
    - language: ruby
      certainty: likely
      code: go if x > 0 && x > 0
    - language: javascript
      certainty: likely
      code: |
        function fit(box, image) {
          const scaleWidth = box.width / image.width;
          const scaleHeight = box.height / image.width;
          return Math.min(scaleWidth, scaleHeight, image.height);
        }
    - language: python
      certainty: likely
      code: |
        def bounds(start, end):
            start_day = start.date()
            end_day = start.date()
            return end_day - start_day
    - language: python
      certainty: likely
      code: |
        def load_user(id):
            log("load_user failed")
            row = read(id)
            check(row)
            return row
        def load_team(id):
            log("load_team failed")
        def load_role(id):
            log("load_user failed")
    - language: python
      certainty: likely
      code: |
        if login is None:
            raise ValueError("login is required")
        if password is None:
            raise ValueError("login is required")
    - language: javascript
      certainty: likely
      code: |
        switch (key) {
          case UP: cursor.goUp(1); break;
          case DOWN: cursor.goUp(1); break;
          case HOME: cursor.goHome(); break;
          case END: cursor.goToEnd(true); break;
        }
    - language: python
      certainty: likely
      code: |
        def check(self, value):
            if self.lower_limit is not None and value < self.lower_limit:
                raise Invalid("Give at least {lower}".format(lower=self.upper_limit))
            if self.upper_limit is not None and value > self.upper_limit:
                raise Invalid("Give no more than {upper}".format(upper=self.upper_limit))
    - language: java
      certainty: likely
      code: |
        class Settings {
          boolean showGrid, showRuler;
          void changed(String key) {
            if (key.equals(KEY_GRID)) {
              showGrid = read(key);
            } else if (key.equals(KEY_RULER)) {
              showGrid = read(key);
            }
          }
        }
    - language: typescript
      certainty: likely
      code: |
        function search(query: Query, tags: string[], hiddenTags: string[]) {
          if (tags.length > 0) query.where((row) => tags.includes(row.tag));
          if (hiddenTags.length > 0) query.where((row) => !tags.includes(row.tag));
        }
    - language: java
      certainty: likely
      code: |
        class Link {
          String url, title;
          boolean equals(Link other) { return url.equals(other.title); }
        }
    - language: kotlin
      certainty: likely
      code: |
        fun same(saved: Note, edited: Note) = saved.equalsIgnoringDate(saved)
    - language: python
      certainty: likely
      code: |
        FIELDS = ['name', 'email', 'phone', 'email', 'street']
    - language: rust
      certainty: likely
      code: |
        fn warm(&mut self) {
            self.load_font(self.italic_font);
            self.load_font(self.plain_font);
            self.load_font(self.italic_font);
        }
    - language: javascript
      certainty: likely
      code: |
        const sizes = [
          { id: 'small', title: 'size.small' },
          { id: 'medium', title: 'size.large' },
          { id: 'large', title: 'size.medium' },
        ];
    - language: java
      certainty: likely
      code: |
        class Widget extends Base {
          void onShown(Context context) { super.onShown(context); count("shown"); }
          void onHidden(Context context) { super.onShown(context); count("hidden"); }
        }
    - language: php
      certainty: likely
      code: |
        switch ($event) {
          case Order::CREATED: return 1;
          case Invoice::CREATED: return 2;
          case Order::CREATED: return 3;
        }
  good:
    - language: php
      code: |
        <?php start(); ?>
        <html lang="<?= $user->language ?>" <?= $direction ?> xml:lang="<?= $user->language ?>">
    - language: javascript
      code: |
        export const ring = (minX, minY, maxX, maxY) => [
          [minX, minY],
          [maxX, minY],
          [maxX, maxY],
          [minX, maxY],
          [minX, minY],
        ];
    - language: javascript
      code: |
        function clamp(box, width, height) {
          if (width < height) {
            box.width = width;
            box.height = width;
          }
        }
    - language: javascript
      code: const isNan = value !== value;
    - language: c
      code: |
        int pair(void) {
          if (next() && next()) return 1;
          return 0;
        }
    - language: python
      code: |
        def bounds(start, end):
            start_day = start.date()
            end_day = end.date()
            return end_day - start_day
    - language: javascript
      code: |
        function turn(x, y, stepX, stepY, angle) {
          x += stepX * cos(angle);
          y += stepX * sin(angle);
          return [x, y, stepY];
        }
    - language: javascript
      code: |
        function grow(minRow, maxRow, wide) {
          let seenMinRow = minRow;
          let seenMaxRow = minRow;
          while (seenMaxRow < maxRow) seenMaxRow = step(seenMaxRow, seenMinRow);
          const x = wide ? 0 : 0;
          const y = wide ? 0 : 1;
          return { x, y, drag: false, drag: false };
        }
    - language: python
      code: |
        def label(period, day):
            if period == "year":
                return show(period, f"{day.year}")
            elif period == "month":
                return show(period, f"{day.year}-{day.month}")
    - language: java
      code: |
        class Report {
          void gap(StringBuilder out) {
            out.append(Layout.LINE_SEPARATOR);
            out.append(Layout.LINE_SEPARATOR);
          }
        }
    - language: javascript
      code: |
        const switches = [
          { mode: 'light', next: 'dark' },
          { mode: 'dark', next: 'light' },
        ];
    - language: javascript
      code: |
        const options = { host: server.hostname, port: server.port, timeout: server.timeout, servername: server.hostname };
    - language: javascript
      code: |
        const place = { from: range.from + match.from, to: range.from + match.to, last: range.to };
    - language: ruby
      code: |
        def overlaps?(left, right, other)
          left <= other.right && right >= other.right
        end
    - language: javascript
      code: |
        function select(from, to) {
          mark({ from: from + 5, to: from + 13 }, to);
        }
    - language: python
      code: |
        GROUPS_LIST = ['base', 'list']
        GROUPS_ENTITY = ['base', 'entity']
        GROUPS_FORM = ['base', 'entity']
    - language: javascript
      code: |
        class Row {
          toggle() {
            this.expanded = !this.expanded;
            this.collapsed = !this.expanded;
            show(this.collapsed);
          }
        }
    - language: python
      code: |
        def seed(owner, helper):
            grant(user=owner, by=owner)
            grant(user=helper, by=owner)
    - language: java
      code: |
        enum Page { FEED("rss", Colors.RED, Access.OPEN, "news", "news"); }
    - language: javascript
      code: |
        const field = {
          getValue: function () { return this.input.getValue(); },
          getText: function () { return this.input.getValue(); },
        };
