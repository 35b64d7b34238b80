import * as v from 'valibot';
import { type Finding, FindingSchema } from '../core/finding.ts';
import type { Report } from '../core/report.ts';

export const SightingSchema = v.pick(FindingSchema, ['fingerprint', 'file', 'source']);
/** As much of a finding as it takes to tell later what became of it. */
export type Sighting = v.InferOutput<typeof SightingSchema>;

export function sightingOf({ fingerprint, file, source }: Finding): Sighting {
  return { fingerprint, file, source };
}

export type Fate = 'open' | 'fixed' | 'dismissed' | 'unknown';

/** A finding is fixed only if whatever found it has looked again. */
export function fateOf({ fingerprint, file, source }: Sighting, report: Report): Fate {
  const isIt = (other: { fingerprint: string }): boolean => other.fingerprint === fingerprint;
  if (report.findings.some(isIt)) return 'open';
  if (report.dismissed?.some(isIt) || report.suppressed.some(({ finding }) => isIt(finding))) return 'dismissed';
  const unread =
    report.problems.some((problem) => problem.blocking) ||
    report.coverage.skipped.some((skip) => skip.file === file && (skip.blocking || skip.fingerprint)) ||
    (source === 'model' && !['complete', 'not-needed'].includes(report.model.state));
  return unread ? 'unknown' : 'fixed';
}
