id: trap/shadowed-assignment
description: A short declaration makes a new variable where the outer one should be set
severity: high
languages: [go]
max_per_file: 3
triggers:
  - { tool: shadowed-assignment }
message: '`:=` makes a new `$INNER` for this block alone, so the outer one is still unset when it is read later'
suggestion: Assign with `=`.
wrong_if: the outer variable is meant to keep its zero value
examples:
  bad:
    - certainty: likely
      code: |-
        func open(path string) *Config {
          var config *Config
          if path != "" {
            config, err := load(path)
            check(config, err)
          }
          return config
        }
  good:
    - |-
      func open(path string) *Config {
        var config *Config
        var err error
        if path != "" {
          config, err = load(path)
          check(err)
        }
        return config
      }
