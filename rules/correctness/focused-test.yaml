id: correctness/focused-test
description: One focused test switches off the others
languages: [javascript, typescript]
severity: medium
roles: [test]
in: code
triggers:
  - pattern: '^(\s*)(describe|it|test|context|suite)\.only\('
fix: $1$2(
message: $2.only makes the runner skip every other test
suggestion: Remove .only.
wrong_if: this file tests the test runner itself
examples:
  bad: [{ code: "it.only('adds', () => {});", fixed: "it('adds', () => {});" }]
  good: ["it('adds', () => {});"]
