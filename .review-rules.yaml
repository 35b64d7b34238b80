version: 1
scope:
  # The bundle is checked against the source by .ci/run. The rules' examples and the tests hold faults on purpose.
  exclude: ['dist/**', 'rules/**', '__tests__/**', 'docs/rules.md']
