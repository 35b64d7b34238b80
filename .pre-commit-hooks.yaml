# `script`, because dist/ needs nothing installed. Node 20 or later has to be on the PATH.
- id: ocr
  name: open-code-review
  description: Reviews the staged change with rules alone.
  language: script
  entry: dist/cli.js hook run pre-commit
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  always_run: true

- id: ocr-push
  name: open-code-review (push)
  description: Reviews the commits being pushed with rules alone.
  language: script
  entry: dist/cli.js hook run pre-push
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  always_run: true
