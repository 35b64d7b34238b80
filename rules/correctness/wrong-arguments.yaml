id: correctness/wrong-arguments
description: A call does not fit the parameters of its function
severity: high
languages: [python, javascript, ruby, php]
cwe: [CWE-685]
triggers:
  - tool: wrong-arguments
message: '`$call` $reason'
suggestion: Make the call fit `$function` at $place.
wrong_if: The call reaches another function with the same name.
examples:
  bad:
    - certainty: likely
      files:
        mail.py: |
          class Sender:
              def __init__(self, host): self.host = host
          class Smtp(Sender): pass
      code: |
        from mail import Smtp
        sender = Smtp()
    - certainty: likely
      code: |
        def fetch(url, *, timeout=5): return url
        fetch("a", timeout_seconds=1)
    - language: javascript
      certainty: likely
      code: |
        function label(user, options) { return options.prefix + user; }
        label('a');
    - language: ruby
      certainty: likely
      code: |
        def charge(user, amount:) amount end
        charge(1)
    - language: php
      certainty: likely
      code: |
        function round_to($value, $places) { return $value; }
        round_to(1.25);
    - language: php
      certainty: likely
      code: |
        class User {}
        function greet(string $name) { echo $name; }
        function welcome(User $user) { greet($user); }
  good:
    - language: php
      code: |
        <?php
        function send(string $path) { readfile($path); }
        function export(SplFileInfo $file) { send($file); }
    - language: python
      code: |
        class dispatcher:
            def close(self): self.socket.close()
        class Channel(dispatcher):
            def close(self): dispatcher.close(self)
    - language: ruby
      code: |
        class Tag < Record
          before_create :before_create
          def before_create; strip; end
        end
    - language: python
      before: |
        def send(text): return text
        send("a", "b")
      after: |
        def send(text): return text
        send("a", "b")
        send("c", "d")
    - |
      @inject
      def send(to, mailer): return to
      send("a")
    - |
      class Job:
          def run(self, name, *rest, **options): return name
      Job().run(*names)
      Job.run(job, "a", 1, retry=True)
    - language: javascript
      code: |
        function label(user, options) { return options ? options.prefix : user; }
        function sum() { return arguments.length; }
        label(sum(1, 2));
    - language: ruby
      code: |
        def find(options) options end
        find(name: 1, age: 2) { |row| row }
