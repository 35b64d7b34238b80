import type { Finding } from '../core/finding.ts';
import type { Problem, Skip } from '../core/gap.ts';
import type { Report } from '../core/report.ts';
import { type FailOn, reaches } from '../core/severity.ts';

/** The part of a report that decides its status. */
export interface Grounds {
  fail_on: FailOn;
  findings: Finding[];
  problems: Problem[];
  coverage: { skipped: Skip[] };
}

export function decide({ fail_on, findings, problems, coverage }: Grounds): Report['status'] {
  if (findings.some((finding) => !finding.unmeasured && reaches(finding.severity, fail_on))) return 'fail';
  return [...problems, ...coverage.skipped].some((gap) => gap.blocking) ? 'incomplete' : 'pass';
}

export const EXIT_CODES: Record<Report['status'], number> = { pass: 0, fail: 1, incomplete: 2 };
