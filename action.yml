name: open-code-review
description: Reviews a change with rules and a local model. No key, no server, and no code leaves the runner.
branding:
  icon: check-square
  color: green

inputs:
  github-token:
    description: Reads the pull request and posts the comments.
    default: ${{ github.token }}
  base:
    description: Overrides the event's base. The review starts at its merge base with the head.
  head:
    description: Overrides the event's head.
  audit:
    description: '`true` reviews every file at the head. It is the default on workflow_dispatch and schedule without a base.'
  policy:
    description: The policy file, which is read from the target branch.
    default: .review-rules.yaml
  model:
    description: A catalogue name, a GGUF path, an `hf:` address, or `none` for rules only. By default the policy's, then the catalogue's default.
  endpoint:
    description: The address of an OpenAI-compatible server to use instead of the built-in engine.
  api-key:
    description: The endpoint's key.
  budget:
    description: Seconds for the model. By default the policy's, then 300.
  max-tokens:
    description: The most tokens, read and written, that the model may use. By default the policy's, then no limit.
  require-model:
    description: '`true` makes the review incomplete when the model cannot read all that it should.'
    default: 'false'
  parallel:
    description: The number of workers. By default it is fitted to cores and memory.
  fail-on:
    description: The least severity that fails the step (`critical`, `high`, `medium`, `low` or `never`). By default `critical`; a merge follows its shards, and cannot be stricter.
  comment:
    description: '`inline` (the sticky comment and line comments), `sticky` or `none`.'
    default: inline
  import:
    description: Other tools' SARIF files, one path a line, whose findings on the changed lines join the review.
  baseline:
    description: For an audit, the path of an earlier JSON report whose findings are left out.
  shard:
    description: A share of the work, such as `2/8`. It sets the outputs, posts nothing and leaves the gate to the merge.
  merge:
    description: A folder, searched with its subfolders, of shard reports to publish as one.

outputs:
  status:
    description: '`pass`, `fail` or `incomplete`.'
  critical-count:
    description: The number of CRITICAL findings.
  high-count:
    description: The number of HIGH findings.
  report-file:
    description: The path of the JSON report.
  sarif-file:
    description: The path of the SARIF report.
  comment-url:
    description: The address of the sticky comment, or empty when none was written.
  result:
    description: A JSON object with `status`, `summary`, `critical_count`, `high_count`, `medium_count` and `low_count`.

runs:
  using: node24
  main: dist/action.js
