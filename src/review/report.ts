import type { Finding } from '../core/finding.ts';
import { type Skip, problemOf } from '../core/gap.ts';
import { compareText } from '../core/order.ts';
import type { Report } from '../core/report.ts';
import { type FailOn, rank } from '../core/severity.ts';
import { VERSION } from '../core/version.ts';
import { decide } from './gate.ts';

export type ReportParts = Partial<Omit<Report, 'schema_version' | 'tool_version' | 'status'>> & { fail_on: FailOn };

type Place = Pick<Skip, 'file' | 'line'>;

function byPlace(a: Place, b: Place): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0);
}

export function compareFindings(a: Finding, b: Finding): number {
  return rank(a.severity) - rank(b.severity) || byPlace(a, b) || compareText(a.fingerprint, b.fingerprint);
}

/** A whole report with its verdict, in an order that does not depend on how the work was divided. */
export function reportOf(parts: ReportParts): Report {
  const { range = { base: null, head: null }, findings = [], suppressed = [], problems = [], rules = [] } = parts;
  const { coverage = { hunks: 0, rules: 0, model: 0, skipped: [] } } = parts;
  return {
    schema_version: 1,
    tool_version: VERSION,
    status: decide({ fail_on: parts.fail_on, findings, problems, coverage }),
    ...parts,
    range,
    findings: findings.toSorted(compareFindings),
    suppressed: suppressed.toSorted((a, b) => compareFindings(a.finding, b.finding)),
    problems,
    coverage: { ...coverage, skipped: coverage.skipped.toSorted(byPlace) },
    rules: rules.toSorted((a, b) => compareText(a.id, b.id)),
    placement: parts.placement && { ...parts.placement, hunks: parts.placement.hunks.toSorted(byPlace) },
    model: parts.model ?? { state: 'off' },
    usage: parts.usage ?? { prompt_tokens: 0, output_tokens: 0 },
  };
}

/** The report of a review that could not take place. */
export function failedReport(error: unknown, failOn: FailOn): Report {
  return reportOf({ fail_on: failOn, problems: [problemOf(error, true)], model: { state: 'unavailable' } });
}

export function dismissedFindings({ dismissed = [] }: Report): Finding[] {
  return dismissed.flatMap((each) => ('finding' in each ? [each.finding] : []));
}

/** Those that do not count, because a maintainer dismissed them or a comment suppresses them. */
export function liftedFindings(report: Report): Finding[] {
  const suppressed = report.suppressed.filter(({ honoured }) => honoured);
  return [...dismissedFindings(report), ...suppressed.map(({ finding }) => finding)];
}
