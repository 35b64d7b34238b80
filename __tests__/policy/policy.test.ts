import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import Ajv from 'ajv';
import fc from 'fast-check';
import { parse } from 'yaml';
import { ReviewError } from '../../src/core/errors.ts';
import { testExamples } from '../../src/engine/examples.ts';
import { checkPolicy, loadPolicy } from '../../src/policy/load.ts';
import { inScope } from '../../src/policy/scope.ts';

const POLICY = `version: 1
scope:
  exclude: ['gen/**']
model:
  budget: 60
rules:
  - id: money/double
    languages: [java]
    severity: critical
    cwe: [CWE-682]
    wrong_if: it is a rate
    triggers:
      - pattern: '\\bdouble amount'
  - id: correctness/debug-leftover
    severity: off
`;
const load = (text: string) => loadPolicy(text, 'p.yaml');

describe('as people save it', () => {
  test.each([
    ['CRLF and a byte-order mark', `\uFEFF${POLICY.replaceAll('\n', '\r\n')}`],
    ['CR alone', `# ours\n${POLICY}`.replaceAll('\n', '\r')],
    ['other letter case', POLICY.replace('severity: critical', 'Severity: CRITICAL').replace('[java]', '[Java]')],
    ['other spellings of a key', POLICY.replace('wrong_if', 'wrong-if').replace('off', 'false')],
    ['one item for a list', POLICY.replace('[java]', 'java').replace('[CWE-682]', '682')],
    ['blank lines and empty keys', `\n---\n${POLICY.replaceAll('\n', '\n\n')}context_lines:\n`],
    [
      'anchors',
      `definitions: [&base { languages: [java], severity: low }]\n${POLICY.replace('languages: [java]', '<<: *base')}`,
    ],
  ])('%s', async (_name, text) => {
    expect({ ...(await load(text)), hash: '' }).toEqual({ ...(await load(POLICY)), hash: '' });
  });

  test.each(['', '\n', '# nothing yet\n', 'rules:\n', '---\n'])('%j means the built-in rules', async (text) => {
    expect((await load(text)).rules).toEqual((await loadPolicy(null)).rules);
  });
});

test('settings reach the policy', async () => {
  const policy = await load('model: { name: none, min_confidence: 0.9 }\ncontext_lines: 5\nmax_line_comments: 0');
  expect(policy).toMatchObject({ model: { name: 'none', minConfidence: 0.9 }, contextLines: 5, maxLineComments: 0 });
});

test.each([
  ['src/**', 'src/a/b.js', true],
  ['src/**', 'lib/src/b.js', false],
  ['./src', 'src/b.js', true],
  ['**/*.js', 'a.js', true],
  ['*.js', 'lib/.hidden/a.js', true],
  ['src/*.{js,ts}', 'src/a.ts', true],
  ['!docs/', 'a.js', true],
  ['!docs/', 'docs/a.js', false],
])('scope %s on %s', async (glob, path, expected) => {
  expect(inScope(await load(JSON.stringify({ scope: { include: [glob] } })), path)).toBe(expected);
});

describe('a fault names its file, its line and the nearest spelling', () => {
  test.each([
    ['severity: critical', 'severty: critical', 'p.yaml:9: Unknown key "severty". Did you mean "severity"?'],
    ['critical', 'critcal', 'p.yaml:9: Unknown value "critcal" for severity. Did you mean "critical"?'],
    ['[java]', '[jaav]', 'p.yaml:8: Unknown value "jaav" for languages. Did you mean "java"?'],
    ['debug-leftover', 'debug-leftovr', /p.yaml:14: .* Did you mean "correctness\/debug-leftover"/],
    ['correctness/debug-leftover', 'money/double', 'p.yaml:14: Duplicate id "money/double", first used on line 7'],
    ['double amount', 'double (amount', 'p.yaml:13: Bad pattern: missing closing )'],
    ['double amount', 'double(?! rate)', /p.yaml:13: Bad pattern.*use unless/],
    ["'\\bdouble amount'", '"\\d"', /p.yaml:13: .*single quotes/],
    [/pattern: .*/, 'tool: secret', 'p.yaml:13: Unknown tool "secret". Did you mean "secrets"?'],
    [/pattern: .*/, 'flow: { sink: [sql] }', 'p.yaml:13: Unknown key "sink". Did you mean "sinks"?'],
    [/pattern: .*/, 'ast: f($A', 'p.yaml:13: Bad pattern'],
    [/pattern: .*/, '{ pattern: a, ast: b }', 'p.yaml:13: Give exactly one of'],
    ['- id: money/double', '- description: money', 'p.yaml:7: "id" is missing'],
    ['budget: 60', 'budget: soon', 'p.yaml:5: Expected a number for budget, but found "soon"'],
    ['budget: 60', 'endpoint: http://host', 'p.yaml:5: Unknown key "endpoint"'],
    ['budget: 60', 'budget: 60\n  budget: 5', 'p.yaml:6: The key "budget" is given twice'],
    ['version: 1', 'version: 2', 'p.yaml:1: Expected 1 for version'],
    ["['gen/**']", '\n    - *.js', /p.yaml:4: .*Quote a glob/],
    ["['gen/**']", `['${'{a,b}'.repeat(30)}']`, /p.yaml:3: .*forms/],
    ['scope:', 'scope:\n  include: []', /p.yaml:3: .*empty/],
    ['  budget', '\tbudget', /p.yaml:5: This is not valid YAML/],
    [/^[^]*$/, '- a list', 'p.yaml:1: Expected a mapping'],
  ])('%s as %s', async (from, to, message) => {
    await expect(load(POLICY.replace(from, () => to))).rejects.toThrow(message);
  });
});

describe('limits', () => {
  const levels = Array.from({ length: 20 }, (_, n) => `  - &a${n + 1} [${`*a${n},`.repeat(9)}]`);
  test.each([
    ['an alias bomb', `definitions:\n  - &a0 x\n${levels.join('\n')}`, 'aliases expanded'],
    ['an alias to itself', 'definitions: &a [*a]', 'No anchor'],
    ['deep nesting', `definitions: ${'['.repeat(50_000)}${']'.repeat(50_000)}`, 'p.yaml:1'],
    ['size', `# ${'x'.repeat(1_000_000)}`, 'limit of 1 MB'],
    ['a huge repeat', POLICY.replace('amount', '((a{999}){999}){999}'), 'Bad pattern'],
  ])('%s', async (_name, text, message) => {
    await expect(load(text)).rejects.toThrow(message);
  });
});

describe('any input loads or is refused with a place', () => {
  const survives = async (text: string) => {
    await load(text).catch((error) => {
      expect(error).toBeInstanceOf(ReviewError);
      expect(error.message).toMatch(/^p\.yaml:\d+: /);
    });
  };

  test('damaged text', async () => {
    const piece = fc.constantFrom(
      ...'\n\t :-[]{}&*!|>#"\'%?,',
      '<<: ',
      '!!set ',
      '!!binary ',
      '---\n',
      '~',
      '__proto__',
      '',
    );
    const edits = fc.array(fc.tuple(fc.nat(POLICY.length), fc.nat(8), piece), { maxLength: 4 });
    const damaged = edits.map((all) =>
      all.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), POLICY),
    );
    await fc.assert(fc.asyncProperty(damaged, survives), { seed: 1, numRuns: 600 });
  });

  test('any value under any key', async () => {
    const key = fc.constantFrom(
      ...'id severity languages triggers unless actions pattern flow tool args where cwe examples bad code paths constructor'.split(
        ' ',
      ),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(null, true, 1, '', 'java', 'secrets', 'off', '(', 'toString'),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value'), { maxKeys: 3 }),
      ),
    }));
    const rule = fc
      .dictionary(key, value, { maxKeys: 2 })
      .map((fields) => ({ id: 'a', triggers: [{ pattern: 'a' }], ...fields }));
    const text = rule.map((each) => JSON.stringify({ rules: [each] }));
    await fc.assert(fc.asyncProperty(text, survives), { seed: 1, numRuns: 600 });
  });
});

test('every sample in the manual loads, fits the JSON Schema and passes its examples', async () => {
  const fits = new Ajv().compile(JSON.parse(readFileSync('schemas/policy.schema.json', 'utf8')));
  const samples = [...readFileSync('docs/policy.md', 'utf8').matchAll(/```yaml\r?\n([^]*?)```/g)];
  expect(samples.length).toBeGreaterThan(3);
  for (const [, sample = ''] of samples) {
    expect([fits(parse(sample)), fits.errors]).toEqual([true, null]);
    for (const rule of (await checkPolicy(sample, 'docs')).rules) {
      expect((await testExamples(rule)).filter(({ failure }) => failure)).toEqual([]);
    }
  }
  expect(fits({ rules: [{ id: 'a', severty: 'high' }] })).toBe(false);
});
