id: regression/dropped-release
description: A close, free or unlock was removed, or can now be skipped
severity: high
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-772]
triggers:
  - tool: dropped-release
message: '`$resource` is no longer released by `$release` on every path'
suggestion: Restore `$release`, so that it runs on every way out.
wrong_if: something else now releases `$resource`, or owns it.
examples:
  bad:
    - language: go
      certainty: likely
      before: |
        func size(path string) int {
          file := open(path)
          defer file.Close()
          return measure(file)
        }
      after: |
        func size(path string) int {
          file := open(path)
          return measure(file)
        }
    - language: c
      certainty: likely
      before: |
        int run(void) {
          char *text = load();
          if (parse(text) < 0) {
            free(text);
            return -1;
          }
          free(text);
          return 0;
        }
      after: |
        int run(void) {
          char *text = load();
          if (parse(text) < 0) {
            return -1;
          }
          free(text);
          return 0;
        }
    - language: java
      certainty: likely
      before: |
        class Jobs {
          void run() {
            lock.lock();
            try {
              work();
            } finally {
              lock.unlock();
            }
          }
        }
      after: |
        class Jobs {
          void run() {
            lock.lock();
              work();
              lock.unlock();
          }
        }
    - language: python
      certainty: likely
      before: |
        def read(path):
            with open(path) as file:
                return file.read()
      after: |
        def read(path):
            file = open(path)
            return file.read()
    - language: javascript
      certainty: likely
      before: |
        function stop(poller) {
          clearInterval(poller.timer);
          poller.timer = null;
        }
      after: |
        function stop(poller) {
          poller.timer = null;
        }
  good:
    - language: javascript
      before: |
        function start(source) {
          source.subscribe((value) => {
            clearInterval(this.timer);
            this.timer = setInterval(value, 10);
          });
        }
      after: |
        function start(source) {
          source.subscribe({ next: (value) => {
              clearInterval(this.timer);
              this.timer = setInterval(value, 10);
          } });
        }
    - language: python
      before: |
        def read(path):
            file = open(path)
            text = file.read()
            file.close()
            return text
      after: |
        def read(path):
            with open(path) as file:
                text = file.read()
            return text
    - language: c
      before: |
        void stop(char *text) {
          free(text);
          flush();
          free(text);
        }
      after: |
        void stop(char *text) {
          free(text);
          flush();
        }
