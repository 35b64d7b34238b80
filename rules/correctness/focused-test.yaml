id: correctness/focused-test
description: One focused test switches off the others
languages: [javascript, typescript]
severity: medium
roles: [test]
in: code
triggers:
  - pattern: '^(\s*)(describe|it|test|context|suite|test\.describe)\.only([(.])'
    fix: $1$2$3
    message: '`$2.only` makes the runner skip every other test'
  - pattern: '^(\s*)f(describe|it)(\([''"`])'
    fix: $1$2$3
    message: '`f$2` makes the runner skip every other test'
suggestion: Make it a plain `$2` again.
wrong_if: this file tests the test runner itself
examples:
  bad:
    - { code: "it.only('adds', () => {});", fixed: "it('adds', () => {});", certainty: proved }
    - { code: "it.only.each([1])('adds', () => {});", fixed: "it.each([1])('adds', () => {});", certainty: proved }
    - { code: "fdescribe('sum', () => {});", fixed: "describe('sum', () => {});", certainty: proved }
  good: ["it('adds', () => {});", 'fit(model, points);']
