import * as v from 'valibot';
import { type Finding, FindingSchema } from '../core/finding.ts';
import { type Report, ReportSchema } from '../core/report.ts';

const BriefSchema = v.pick(FindingSchema, [
  'fingerprint',
  'former_fingerprints',
  'rule_id',
  'severity',
  'file',
  'line',
]);
export type Brief = v.InferOutput<typeof BriefSchema>;

const Stamp = { schema_version: v.literal(1), time: v.pipe(v.string(), v.isoTimestamp()) };

export const ReviewEntrySchema = v.object({
  ...Stamp,
  type: v.literal('review'),
  ...ReportSchema.entries.range.entries,
  status: ReportSchema.entries.status,
  /** The stages that read everything, so that a finding which they lack is gone. */
  read_by: v.array(FindingSchema.entries.source),
  findings: v.array(v.object({ ...BriefSchema.entries, source: FindingSchema.entries.source })),
  /** By a maintainer, or by a comment in the code. */
  dismissed: v.array(BriefSchema),
});
/** A review without code or prose, which could hold what should not be shared. */
export type ReviewEntry = v.InferOutput<typeof ReviewEntrySchema>;

export const VERDICTS = ['useful', 'fixed', 'dismissed', 'wrong'] as const;

export const VerdictEntrySchema = v.object({
  ...Stamp,
  type: v.literal('verdict'),
  fingerprint: v.string(),
  rule_id: v.string(),
  verdict: v.picklist(VERDICTS),
  reason: v.optional(v.string()),
});
/** What a person said of a finding. */
export type VerdictEntry = v.InferOutput<typeof VerdictEntrySchema>;

/** One line of a note. */
export const EntrySchema = v.variant('type', [ReviewEntrySchema, VerdictEntrySchema]);
export type Entry = v.InferOutput<typeof EntrySchema>;

function briefOf(finding: Finding): Brief {
  const { fingerprint, rule_id, severity, file, line, former_fingerprints = [], legacy_fingerprint } = finding;
  const former = former_fingerprints.concat(legacy_fingerprint ?? []);
  return { fingerprint, ...(former.length > 0 && { former_fingerprints: former }), rule_id, severity, file, line };
}

export function entryOf(report: Report, time: Date): ReviewEntry {
  const dismissed = [
    ...(report.dismissed ?? []).flatMap((each) => ('finding' in each ? [each.finding] : [])),
    ...report.suppressed.filter((each) => each.honoured).map((each) => each.finding),
  ];
  const whole = !report.shard && ![...report.problems, ...report.coverage.skipped].some((gap) => gap.blocking);
  const modelRead = ['complete', 'not-needed'].includes(report.model.state);
  return {
    schema_version: 1,
    type: 'review',
    time: time.toISOString(),
    ...report.range,
    status: report.status,
    read_by: !whole ? [] : modelRead ? ['rule', 'model'] : ['rule'],
    findings: report.findings
      .filter((finding) => !finding.unmeasured)
      .map((finding) => ({ ...briefOf(finding), source: finding.evidence.answers?.length ? 'model' : finding.source })),
    dismissed: dismissed.map(briefOf),
  };
}
