id: risk/branch-dependency
description: A dependency follows a moving branch
severity: medium
paths: [package.json, composer.json, '*requirements*', '*.toml', Pipfile, Gemfile, go.mod, '*.gradle', '*.gradle.kts']
# A list of requirements is a .txt file, which is taken for documentation.
roles: [source, docs]
triggers:
  - tool: branch-dependency
message: '`$name` follows $branch of its repository, so an install or update can bring code that nobody has reviewed'
suggestion: Name a release, a tag or a commit.
wrong_if: your team controls that branch, and a lock file holds the commit.
examples:
  bad:
    - path: package.json
      certainty: proved
      line: 4
      code: |
        {
          "repository": "example/app",
          "dependencies": {
            "namer": "git+https://example.com/namer.git#main"
          }
        }
    - path: package.json
      certainty: proved
      code: |
        {
          "repository": "example/app",
          "dependencies": {
            "namer": "example/namer"
          }
        }
    - path: composer.json
      certainty: proved
      code: |
        { "require": { "example/namer": "dev-main" } }
    - path: requirements.txt
      certainty: proved
      code: |
        namer @ git+https://example.com/namer.git@develop
    - path: pyproject.toml
      certainty: proved
      line: 4
      code: |
        [project]
        dependencies = [
          "requests[socks]>=2",
          "namer @ git+https://example.com/namer.git",
        ]
    - path: Cargo.toml
      certainty: proved
      code: |
        [dependencies]
        namer = { git = "https://example.com/namer", branch = "next" }
    - path: Gemfile
      certainty: proved
      code: |
        gem "namer", github: "example/namer"
    - { path: requirements.txt, certainty: proved, code: 'https://github.com/example/namer/archive/main.zip' }
    - { path: go.mod, certainty: proved, code: require example.com/namer master }
  good:
    - path: package.json
      code: |
        {
          "repository": "example/app",
          "dependencies": {
            "namer": "github:example/namer#v1.2.0"
          }
        }
    - path: package.json
      code: |
        {
          "repository": "example/app",
          "dependencies": {
            "namer": "git+https://example.com/namer.git#0a1b2c3d"
          }
        }
    - path: package.json
      code: |
        {
          "repository": "example/app",
          "dependencies": {
            "namer": "file:../namer"
          }
        }
    - path: package.json
      before: |
        {
          "repository": "example/app",
          "dependencies": {
            "namer": "example/namer#main"
          }
        }
      after: |
        {
          "repository": "example/app",
          "dependencies": {
            "namer": "example/namer#next"
          }
        }
    - path: requirements.txt
      code: |
        -e git+https://example.com/namer.git@0a1b2c3d#egg=namer
    - path: Cargo.toml
      code: |
        [dependencies.namer]
        git = "https://example.com/namer"
        tag = "stable"
    - path: Gemfile
      code: |
        gem "namer", github: "example/namer",
          ref: "0a1b2c3d"
