id: convention/forgotten-field
description: A new field is left out of a method that handles all the others
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, csharp, ruby, php, rust, c, cpp]
triggers:
  - tool: forgotten-field
message: '$what ($place) handles all $count other fields of `$owner`, but not the new `$member`'
suggestion: Add `$member` to $what.
wrong_if: '`$member` is derived from the others, or is meant to be left out.'
examples:
  bad:
    - language: java
      certainty: likely
      before: |
        class Box {
          int width;
          int height;
          int depth;
          boolean equals(Box o) { return width == o.width && height == o.height && depth == o.depth; }
        }
      after: |
        class Box {
          int width;
          int height;
          int depth;
          int weight;
          boolean equals(Box o) { return width == o.width && height == o.height && depth == o.depth; }
        }
    - language: python
      certainty: likely
      before: |
        class Cart:
            def __init__(self):
                self.items = []
                self.total = 0
                self.coupon = None
            def reset(self):
                self.items, self.total, self.coupon = [], 0, None
      after: |
        class Cart:
            def __init__(self):
                self.items = []
                self.total = 0
                self.coupon = None
                self.note = ""
            def reset(self):
                self.items, self.total, self.coupon = [], 0, None
    - language: go
      certainty: likely
      before: |
        type Config struct {
          Host string
          Port int
          User string
        }
        func (c *Config) Clone() *Config { return &Config{Host: c.Host, Port: c.Port, User: c.User} }
      after: |
        type Config struct {
          Host string
          Port int
          User string
          Timeout int
        }
        func (c *Config) Clone() *Config { return &Config{Host: c.Host, Port: c.Port, User: c.User} }
  good:
    - language: java
      before: |
        class Box {
          int width;
          int height;
          int depth;
          boolean equals(Box o) { return width == o.width && height == o.height && depth == o.depth; }
        }
      after: |
        class Box {
          int width;
          int height;
          int depth;
          int weight;
          boolean equals(Box o) { return width == o.width && height == o.height && depth == o.depth && weight == o.weight; }
        }
    - language: python
      before: |
        class Box:
            def __init__(self, width, height, depth):
                self.width, self.height, self.depth = width, height, depth
            def to_dict(self): return dict(width=self.width, height=self.height, depth=self.depth)
      after: |
        class Box:
            def __init__(self, width, height, depth):
                self.width, self.height, self.depth = width, height, depth
                self.area = width * height
            def to_dict(self): return dict(width=self.width, height=self.height, depth=self.depth)
