import type { Finding } from '../core/finding.ts';
import { groupBy } from '../core/groups.ts';
import { keepFindings, separately } from '../core/repeats.ts';
import type { Report } from '../core/report.ts';
import { dismissedFindings } from './report.ts';

/** Leaves out the findings that an earlier report holds. Each of its findings answers for one, and follows a rename. */
export function withoutBaseline(findings: Finding[], baseline: Report, paths: Set<string>): Finding[] {
  const known = [...baseline.findings.flatMap(separately), ...dismissedFindings(baseline)];
  const fingerprints = new Set(known.map(({ fingerprint }) => fingerprint));
  const leftBehind = groupBy(
    known.filter(({ file }) => !paths.has(file)),
    ({ content_hash }) => content_hash,
  );
  // Version 0.1.0 numbered repeats across files, so its findings are known by their place and code instead.
  const keyOf = ({ file, rule_id, evidence }: Finding): string =>
    JSON.stringify([file, rule_id, evidence.code?.trim()]);
  const older = groupBy(
    known.filter(({ content_hash }) => !content_hash),
    keyOf,
  );
  return keepFindings(
    findings,
    (finding) =>
      !fingerprints.has(finding.fingerprint) &&
      !leftBehind.get(finding.content_hash)?.pop() &&
      !(finding.legacy_fingerprint && older.get(keyOf(finding))?.pop()),
  );
}
