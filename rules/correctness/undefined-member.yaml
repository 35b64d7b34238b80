id: correctness/undefined-member
description: A module, a class or a constant object lacks the member that is used
severity: high
languages: [python, javascript, typescript, php, ruby]
triggers:
  - tool: undefined-member
message: '`$use` uses `$name`, $fault'
suggestion: $advice
wrong_if: Other code adds `$name` when the program runs.
examples:
  bad:
    - certainty: likely
      files:
        billing.py: |
          def charge(user): pass
      code: |
        import billing
        billing.refund(1)
    - certainty: likely
      code: |
        class Cart:
            def __init__(self):
                self.items = []
            def size(self):
                return len(self.itmes)
    - language: javascript
      certainty: likely
      files:
        status.js: 'export const Status = Object.freeze({ ACTIVE: 1, CLOSED: 2 });'
      code: |
        import { Status } from './status';
        export const open = find(Status.OPEN);
    - language: php
      certainty: likely
      files:
        Mailer.php: <?php class Mailer { function send($to) {} }
      code: |
        function welcome(Mailer $mailer) { $mailer->deliver('a'); }
    - language: javascript
      certainty: likely
      files:
        list.js: export const total = (order) => order.quantity;
      code: export const isLarge = (order) => order.quantity > 0 && order.quantitiy > 9;
    - language: ruby
      certainty: likely
      files:
        mailer.rb: |
          class Mailer
            def deliver(to) to end
          end
      code: Mailer.new.delivr(1)
    - language: python
      certainty: likely
      code: |
        from datetime import datetime
        started = datetime.datetime.now()
    - path: flow.ts
      certainty: likely
      files:
        stage.ts: |
          export enum Stage { Draft, Done }
        labels.ts: |
          export const label = 'Finished';
      code: |
        import { Stage } from './stage';
        export const isOver = (stage: Stage) => stage === Stage.Finished;
    - certainty: likely
      files:
        stages.py: |
          from enum import Enum
          class Stage(Enum):
              DRAFT = 1
              DONE = 2
      code: |
        from stages import Stage
        LAST = Stage.FINISHED
    - language: javascript
      certainty: likely
      files:
        prefs.js: |
          class Prefs { static store(key) { return key; } }
          module.exports = { Prefs };
      code: |
        const { Prefs } = require('./prefs');
        exports.storePref = (key) => Prefs.storePref(key);
    - certainty: likely
      files:
        journal.py: |
          class Journal:
              def __init__(self):
                  self.entries = []
      code: |
        class Basket:
            def __init__(self):
                self.lines = []
            def size(self):
                return len(self.entries)
    - language: php
      certainty: likely
      files:
        Stage.php: |
          <?php enum Stage { case DRAFT; case DONE; }
      code: |
        function isOver($stage) { return $stage === Stage::FINISHED; }
    - language: php
      certainty: likely
      code: |
        class Page { function __get($name) { return 1; } function show() { return $this->draw(); } }
    - language: javascript
      certainty: likely
      code: |
        export const isEmpty = (rows) => rows.lenght === 0;
  good:
    - language: php
      code: |
        interface Named { function name(); }
        function keep(Named $thing) { $thing->save(); }
    - language: python
      code: |
        import inspect
        forms = [inspect.signature(len), inspect.signature(max), inspect.Signature()]
    - language: javascript
      code: |
        const nextPageURL = document.body.dataset.nextPageUrl;
        if (nextPageURL) open(nextPageURL);
    - language: ruby
      files:
        reader.rb: FAULT = JSON::ParserError
      code: |
        FAULTS = [Web::Parameters::ParseError, JSON::ParserError]
    - language: javascript
      code: |
        const Site = { load(tags) { const site = this; for (const tag of tags) site[tag.name] = tag.content; } };
        export const title = () => Site.PageName.trim();
    - language: javascript
      code: |
        export const Bullets = { add(item) { item.on('click', this.toggle.bind(item)); }, toggle() { this.hide(); } };
    - language: php
      code: '<?php trait HasOwner { function owner() { return $this->belongsTo("users"); } }'
    - language: python
      code: |
        class Paged:
            def page(self): return self.rows()
        class Users(Paged, library.View): pass
    - |
      class Sized:
          def size(self):
              return len(self.items)
      class Cart(Sized):
          items = []
    - |
      from django.db import models
      class Cart(models.Model):
          def key(self):
              return self.pk
    - language: javascript
      files:
        api.js: for (const verb of ['get']) exports[verb] = () => verb;
      code: require('./api').put();
    - language: php
      code: |
        class Proxy { function __call($name, $rest) {} }
        function run(Proxy $proxy) { $proxy->anything(); }
    - path: example.py
      files:
        sales.py: |
          from example import Report
          class Sales(Report):
              def rows(self): return []
      code: |
        class Report:
            def show(self):
                return self.rows()
    - language: php
      files:
        Stage.php: |
          <?php enum Stage: string { case DONE = 'a'; }
      code: |
        function all() { return [Stage::cases(), Stage::from('a'), Stage::DONE->value]; }
    - language: typescript
      code: |
        const Limits: Record<string, number> = { Low: 1 };
        export const high = Limits.High;
    - language: javascript
      files:
        hooks.js: |
          export const Hooks = { before() {} };
        setup.js: |
          import { Hooks } from './hooks';
          Hooks.after = () => 1;
      code: |
        import { Hooks } from './hooks';
        Hooks.after();
