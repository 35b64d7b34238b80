id: correctness/resource-leak
description: A file, socket or allocation is not released on some path
severity: medium
languages: [javascript, typescript, python, java, kotlin, csharp, go, c, cpp, ruby]
cwe: [CWE-772, CWE-401]
triggers:
  - tool: resource-leak
message: '`$resource` comes from `$source`, $when'
suggestion: Release `$resource` on every way out, with `defer`, `finally`, `with` or `using` where the language has one.
wrong_if: something else releases `$resource`, or the process ends straight afterwards.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        def read(path):
            file = open(path)
            return file.read()
    - language: go
      certainty: likely
      code: |
        func status(url string) (int, error) {
          resp, err := http.Get(url)
          if err != nil {
            return 0, err
          }
          return resp.StatusCode, nil
        }
    - language: java
      certainty: likely
      code: |
        class Files {
          int first(String path) throws IOException {
            FileInputStream in = new FileInputStream(path);
            return in.read();
          }
        }
    - language: c
      certainty: likely
      code: |
        int first(const char *path, char *out) {
          FILE *file = fopen(path, "r");
          if (!file) return -1;
          if (!fgets(out, 8, file)) return -1;
          fclose(file);
          return 0;
        }
    - language: java
      certainty: likely
      code: |
        class Notes {
          void purge(javax.sql.DataSource pool) throws SQLException {
            Connection connection = pool.getConnection();
            connection.createStatement().execute("DELETE FROM note");
          }
        }
    - language: c
      certainty: likely
      code: |
        int watch(struct watcher *watcher, const char *path) {
          int fd = open(path, O_RDONLY);
          if (fd < 0) return -1;
          if (watcher->busy) return -1;
          watcher->fd = fd;
          return 0;
        }
  good:
    - language: python
      code: |
        def connect(path):
            file = open(path)
            return Reader(file)
    - language: go
      code: |
        func size(path string) (int, error) {
          file, err := os.Open(path)
          if err != nil {
            return 0, err
          }
          defer file.Close()
          return 1, nil
        }
    - language: csharp
      code: |
        class Files {
          int First(string path) {
            using var file = File.OpenRead(path);
            return file.ReadByte();
          }
        }
    - language: java
      code: |
        class Notes {
          void purge(javax.sql.DataSource pool) throws SQLException {
            try (Connection connection = pool.getConnection()) {
              connection.createStatement().execute("DELETE FROM note");
            }
          }
        }
    - language: c
      code: |
        void add(struct list *all) {
          struct item *item = calloc(1, sizeof *item);
          list_insert(all, &item->link);
        }
