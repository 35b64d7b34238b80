import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readSarif } from '../../src/imports/sarif.ts';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { review } from '../../src/review/review.ts';
import { INJECTION, places } from '../support/change.ts';
import { ocr } from '../support/cli.ts';
import { damaged } from '../support/damage.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { toHtml } from '../support/report.ts';

const result = (uri: string, startLine?: number, parts = {}) => ({
  ruleId: 'no-risk',
  level: 'error',
  message: { text: 'Risky.' },
  locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }],
  ...parts,
});
const logOf = (results: object[], run = {}) => ({
  version: '2.1.0',
  runs: [{ tool: { driver: { name: 'Lint OSS' } }, results, ...run }],
});

function save(log: unknown, folder = scratchFolder()) {
  const path = join(folder, 'lint.sarif');
  writeFileSync(path, typeof log === 'string' ? log : JSON.stringify(log));
  return path;
}

function changed(base: Record<string, string>, head: Record<string, string>) {
  const repo = new Repo();
  const target = { kind: 'range' as const, base: repo.commit(base), head: repo.commit(head) };
  const settings = { failOn: 'critical' as const, model: { name: 'none' }, trustAddedSuppressions: true };
  return { repo, importing: (...imports: string[]) => review({ ...settings, folder: repo.dir, target, imports }) };
}

describe('what is kept', () => {
  const { repo, importing } = changed(
    { 'a.js': 'old();\n', 'web/src/a b.js': 'old();\n', 'other/a.js': 'old();\nold();\n' },
    { 'a.js': 'old();\nrisk();\n', 'web/src/a b.js': 'old();\nrisk();\n' },
  );
  const kept = async (...results: object[]) => places(await importing(save(logOf(results))));

  test('only results on added lines, at most HIGH', async () => {
    const worst = { properties: { 'security-severity': '9.8' } };
    const report = await importing(save(logOf([result('a.js', 1), result('a.js', 2, worst), result('other/a.js', 2)])));
    expect(report).toMatchObject({
      status: 'pass',
      imported_tools: ['lint'],
      findings: [{ file: 'a.js', line: 2, rule_id: 'lint/no-risk', severity: 'HIGH', source: 'import' }],
      placement: { hunks: [{ file: 'a.js' }] },
    });
  });

  test('however the tool writes the path', async () => {
    const own = pathToFileURL(join(repo.dir, 'web/src/a b.js')).href;
    for (const uri of [own, './web/src/a b.js', 'web\\src\\a b.js', '/container/web/src/a%20b.js', 'src/a b.js']) {
      expect(await kept(result(uri, 2))).toEqual(['web/src/a b.js:2 lint/no-risk']);
    }
    expect(await kept(result('/container/other/a.js', 2))).toEqual([]);
  });

  test("the tool's own suppressions and comparison count", async () => {
    expect(await kept(result('a.js', 2, { suppressions: [{ kind: 'inSource' }] }))).toEqual([]);
    expect(await kept(result('a.js', 2, { baselineState: 'unchanged' }))).toEqual([]);
    expect(await kept(result('a.js', 1, { baselineState: 'new' }))).toEqual(['a.js:1 lint/no-risk']);
  });

  test('its text stays text in the comment', async () => {
    const nasty = '<img src=x> @team [a](https://x.invalid) `';
    const report = await importing(save(logOf([result('a.js', 2, { ruleId: nasty, message: { text: nasty } })])));
    expect(report.findings).toHaveLength(1);
    expect(toHtml(renderMarkdown(report))).not.toMatch(/<img|<a |@team/);
  });

  test('line numbers of a merge in the work tree become those of the head', async () => {
    repo.write({ 'a.js': 'theirs();\ntheirs();\nold();\nrisk();\n' });
    expect(await kept(result('a.js', 2), result('a.js', 4, { ruleId: 'ours' }))).toEqual(['a.js:2 lint/ours']);
    repo.write({ 'a.js': 'old();\n' });
    expect(await kept(result('a.js', 2))).toEqual(['a.js:2 lint/no-risk']);
  });
});

test('a re-indented line is not new, but a copy of it and a move to another function are', async () => {
  const { importing } = changed(
    { 'a.js': 'function f() {\nrisk();\nother();\n}\nfunction g() {\n}\n' },
    { 'a.js': 'function f() {\n  risk();\n  risk();\n}\nfunction g() {\n  other();\n}\n' },
  );
  const report = await importing(save(logOf([2, 3, 6].map((line) => result('a.js', line)))));
  expect(places(report)).toEqual(['a.js:3 lint/no-risk', 'a.js:6 lint/no-risk']);
});

test('duplicates are merged, and our own finding stays', async () => {
  const { importing } = changed({}, { 'a.js': INJECTION });
  const shell = result('a.js', 3, { ruleId: 'shell', properties: { tags: ['external/cwe/cwe-077'] } });
  const path = save(logOf([shell, result('a.js', 1)]));
  const report = await importing(path, path);
  expect(places(report)).toEqual(['a.js:3 security/command-injection', 'a.js:1 lint/no-risk']);
  expect(report.findings[0]!.evidence.tools).toContain('lint/shell');
});

test('the policy raises and retires rules, and a comment with a reason suppresses one', async () => {
  const { importing } = changed(
    { '.review-rules.yaml': "imports: { 'lint/*': critical, lint/style: off }\n" },
    { 'a.js': 'risk();\nrisk(2); // ocr-ignore: lint/no-risk the value is fixed\n' },
  );
  const style = result('a.js', 1, { ruleId: 'style', message: { text: 'Ugly.' } });
  expect(await importing(save(logOf([result('a.js', 1), result('a.js', 2), style])))).toMatchObject({
    status: 'fail',
    findings: [{ line: 1, severity: 'CRITICAL', rule_id: 'lint/no-risk' }],
    suppressed: [{ finding: { line: 2 }, honoured: true }],
  });
});

test('a secret that only the other tool knows is not repeated', async () => {
  const { repo } = changed({}, { 'a.js': "connect('plum-orchard');\n" });
  const path = save(logOf([result('a.js', 1, { message: { text: "Possible hardcoded password: 'plum-orchard'" } })]));
  for (const format of ['text', 'json']) {
    const { output } = await ocr(repo.dir, ['review', '--commit', 'HEAD', '--format', format, '--import', path]);
    expect(output).toContain('Possible hardcoded password');
    expect(output).not.toContain('plum-orchard');
  }
});

describe('a file that cannot be used', () => {
  const { repo, importing } = changed({}, { 'x/a.js': 'risk();\n', 'y/a.js': 'risk();\n' });

  test.each([
    ['{"version": "2.1', /JSON/],
    [{ version: '1.0.0', runs: [] }, /version/],
    [logOf([{ locations: 3 }]), /runs\.0\.results\.0\.locations/],
    [logOf([], { invocations: [{ executionSuccessful: false }] }), /Lint OSS did not finish/],
    [logOf([result('a.js', 1)]), /a\.js could be x\/a\.js or y\/a\.js/],
  ])('%j makes the review incomplete', async (log, cause) => {
    const { status, problems } = await importing(save(log));
    expect(status).toBe('incomplete');
    expect(problems[0]!.message).toMatch(/lint\.sarif/);
    expect(problems[0]!.message).toMatch(cause);
  });

  test('a missing one leaves the others standing, whose own folder tells their paths', async () => {
    const report = await importing('missing.sarif', save(logOf([result('a.js', 1)]), join(repo.dir, 'y')));
    expect(report).toMatchObject({ status: 'incomplete', findings: [{ file: 'y/a.js' }] });
    expect(report.problems[0]!.message).toMatch(/^missing\.sarif cannot be imported: .*ENOENT/);
  });
});

test('a level and a kind are read in any letter case', async () => {
  const { results } = await readSarif(save(logOf([result('a.js', 1, { level: 'ERROR', kind: 'Fail' })])));
  expect(results).toMatchObject([{ severity: 'HIGH' }]);
});

test('any value in any field gives results or an error that names the field', async () => {
  const keys = ['ruleId', 'ruleIndex', 'level', 'kind', 'message', 'properties', 'locations', 'suppressions'];
  const folder = scratchFolder();
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom('constructor', '__proto__'));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...keys), value, async (key, value) => {
      const outcome = await readSarif(save(logOf([result('a.js', 1, { [key]: value })]), folder)).catch(
        (error) => error,
      );
      if (outcome.message) expect(outcome.message).toContain(`results.0.${key}`);
      else for (const { severity } of outcome.results) expect(['HIGH', 'MEDIUM', 'LOW']).toContain(severity);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a log with any one value damaged is imported, or refused with the name of that value', async () => {
  const { importing } = changed({ 'a.js': 'old();\n' }, { 'a.js': 'old();\nrisk();\n' });
  const rule = { id: 'no-risk', helpUri: 'x', messageStrings: { m: { text: '{0}' } }, properties: { tags: ['cwe-1'] } };
  const location = { artifactLocation: { uri: 'a.js', uriBaseId: 'ROOT' }, region: { startLine: 2, endLine: 2 } };
  const sound = logOf(
    [result('', 0, { message: { id: 'm', arguments: ['a'] }, locations: [{ physicalLocation: location }] })],
    {
      tool: { driver: { name: 'Lint', rules: [rule] } },
      originalUriBaseIds: { ROOT: { uri: './' } },
    },
  );
  await fc.assert(
    fc.asyncProperty(damaged(sound), async (log) => {
      const { findings, problems } = await importing(save(log));
      for (const { message } of problems) expect(message).toMatch(/cannot be imported: (version|runs)/);
      for (const finding of findings) expect(finding).toMatchObject({ file: 'a.js', line: 2, source: 'import' });
    }),
    { seed: 1, numRuns: 25 },
  );
});
