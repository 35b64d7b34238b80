import type { Finding } from '../core/finding.ts';
import type { Problem, Skip } from '../core/gap.ts';
import type { Report } from '../core/report.ts';
import { type FailOn, reaches } from '../core/severity.ts';

/** The part of a report that decides its status. */
export interface GateInput {
  fail_on: FailOn;
  findings: Finding[];
  problems: Problem[];
  coverage: { skipped: Skip[] };
}

/** Whether something that could have blocked was not reviewed. A failing review can have such a gap too. */
export function hasBlockingGap({ problems, coverage }: Pick<GateInput, 'problems' | 'coverage'>): boolean {
  return [...problems, ...coverage.skipped].some((gap) => gap.blocking);
}

export function decide(input: GateInput): Report['status'] {
  const { fail_on, findings } = input;
  if (findings.some((finding) => !finding.unmeasured && reaches(finding.severity, fail_on))) return 'fail';
  return hasBlockingGap(input) ? 'incomplete' : 'pass';
}

export const EXIT_CODES: Record<Report['status'], number> = { pass: 0, fail: 1, incomplete: 2 };
