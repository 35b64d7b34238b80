import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { readReport } from '../../src/report/read.ts';
import { renderSarif } from '../../src/report/sarif.ts';
import { scratchFolder } from '../support/repo.ts';
import { aFinding, aReport } from '../support/report.ts';
import { reportErrors, sarifErrors } from '../support/schemas.ts';

const FILE = 'src/é "a":#1%.js';
const full = aReport({
  findings: [
    aFinding({
      file: FILE,
      fix: { start_line: 42, end_line: 43, text: 'execFile(name);' },
      evidence: { flow: [{ file: 'routes.js', line: 40, code: 'name = req.query.name', note: 'request data' }] },
    }),
    aFinding({ severity: 'HIGH', message: 'see [this](https://x.invalid)' }),
    aFinding({ rule_id: 'model/logic', source: 'model', unmeasured: true }),
  ],
  suppressed: [{ finding: aFinding({ line: 1 }), reason: 'known', added: true, honoured: true }],
  dismissed: [{ finding: aFinding({ line: 2 }), fingerprint: 'f', by: 'maintainer', reason: 'known' }],
  coverage: { hunks: 2, rules: 1, model: 0, skipped: [{ file: 'logo.png', reason: 'binary' }] },
});
const runOf = (report = full) => JSON.parse(renderSarif(report)).runs[0];

test('it is valid SARIF 2.1.0', () => {
  for (const report of [full, aReport()]) expect(sarifErrors(JSON.parse(renderSarif(report)))).toEqual([]);
  expect(sarifErrors({ version: '2.1.0', runs: [{}] })).not.toEqual([]);
});

test('a result has its place, weakness, flow and fix', () => {
  const { tool, results } = runOf();
  expect(tool.driver.rules).toMatchObject([
    { properties: { tags: ['security', 'external/cwe/cwe-078'], 'security-severity': '9.5' } },
  ]);
  expect(decodeURIComponent(results[0].locations[0].physicalLocation.artifactLocation.uri)).toBe(FILE);
  expect(results[0].codeFlows[0].threadFlows[0].locations).toMatchObject([
    { location: { physicalLocation: { artifactLocation: { uri: 'routes.js' } } } },
  ]);
  expect(results[0].fixes[0].artifactChanges[0].replacements[0].deletedRegion).toMatchObject({
    startLine: 42,
    endLine: 44,
  });
  expect(results[1].message.text).toContain('\\[this\\]');
});

test('a rule has the texts that code scanning requires', () => {
  const text = expect.stringContaining('security/command-injection');
  expect(runOf().tool.driver.rules).toMatchObject([
    { shortDescription: { text }, fullDescription: { text }, help: { text } },
  ]);
});

test('guesses, suppressions and dismissals open no alert', () => {
  const { results, invocations } = runOf();
  expect(results).toHaveLength(2);
  expect(JSON.stringify(invocations)).toMatch(/guess[^]*Suppressed[^]*Dismissed by maintainer/);
});

test('a review with a gap is not a successful run, even when it also fails', () => {
  const problems = [{ message: 'A shard is missing.', remedy: 'Run it.', blocking: true }];
  expect(runOf().invocations[0].executionSuccessful).toBe(true);
  for (const findings of [[], [aFinding()]]) {
    expect(runOf(aReport({ problems, findings })).invocations).toMatchObject([
      { executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }] },
    ]);
  }
});

test('a stored report follows the published schema and reads back, and a damaged one names its fault', async () => {
  const path = join(scratchFolder(), 'report.json');
  expect(reportErrors(full)).toEqual([]);
  writeFileSync(path, `\ufeff${JSON.stringify(full)}`);
  expect(await readReport(path)).toEqual(full);
  writeFileSync(path, JSON.stringify({ ...full, schema_version: 2 }));
  await expect(readReport(path)).rejects.toThrow(/report\.json is not a readable report: schema_version/);
});
