import { expect, test } from '@jest/globals';
import { asOneFinding } from '../../src/core/repeats.ts';
import { explain } from '../../src/record/explanation.ts';
import { aFinding, aReport } from '../support/report.ts';

test('a finding that another one carries as its repeat is explained by its own fingerprint', () => {
  const findings = [aFinding({ line: 1 }), aFinding({ line: 2 })];
  const report = aReport({ findings: [asOneFinding(findings)!] });
  expect(findings.map(({ fingerprint }) => explain(report, fingerprint, 'it').finding.line)).toEqual([1, 2]);
});
