import * as v from 'valibot';
import { type Finding, FindingSchema } from '../core/finding.ts';
import { type Report, ReportSchema } from '../core/report.ts';
import { separately } from '../core/repeats.ts';
import { hasBlockingGap } from '../review/gate.ts';
import { liftedFindings } from '../review/report.ts';

const FindingSummarySchema = v.pick(FindingSchema, [
  'fingerprint',
  'former_fingerprints',
  'rule_id',
  'severity',
  'file',
  'line',
]);
export type FindingSummary = v.InferOutput<typeof FindingSummarySchema>;

const Stamp = { schema_version: v.literal(1), time: v.pipe(v.string(), v.isoTimestamp()) };

export const ReviewEntrySchema = v.object({
  ...Stamp,
  type: v.literal('review'),
  ...ReportSchema.entries.range.entries,
  status: ReportSchema.entries.status,
  /** The stages that read everything, so that a finding which they lack is gone. */
  read_by: v.array(FindingSchema.entries.source),
  findings: v.array(v.object({ ...FindingSummarySchema.entries, source: FindingSchema.entries.source })),
  /** By a maintainer, or by a comment in the code. */
  dismissed: v.array(FindingSummarySchema),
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

export const CATEGORIES = [
  'correctness',
  'security',
  'performance',
  'testing',
  'design',
  'readability',
  'documentation',
  'remark',
] as const;

export const LONGEST_COMMENT = 4000;

export const CommentEntrySchema = v.object({
  ...Stamp,
  type: v.literal('comment'),
  /** The same for the same words about the same line. */
  id: v.string(),
  comment: v.string(),
  file: v.optional(v.string()),
  line: v.optional(v.number()),
  commit: v.optional(v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/))),
  /** What the comment asks of any such code. This, the category and the rule are the model's. */
  theme: v.nullable(v.string()),
  category: v.nullable(v.picklist(CATEGORIES)),
  /** Null when no rule covers it. */
  rule_id: v.nullable(v.string()),
  model: v.optional(v.string()),
  /** Why no model filed it. */
  not_filed: v.optional(v.string()),
});
/** What a person wrote in a review. */
export type CommentEntry = v.InferOutput<typeof CommentEntrySchema>;

/** One line of a note. */
export const EntrySchema = v.variant('type', [ReviewEntrySchema, VerdictEntrySchema, CommentEntrySchema]);
export type NoteEntry = v.InferOutput<typeof EntrySchema>;

function summaryOf(finding: Finding): FindingSummary {
  const { fingerprint, rule_id, severity, file, line, former_fingerprints = [], legacy_fingerprint } = finding;
  const former = former_fingerprints.concat(legacy_fingerprint ?? []);
  return { fingerprint, ...(former.length > 0 && { former_fingerprints: former }), rule_id, severity, file, line };
}

export function entryOf(report: Report, time: Date): ReviewEntry {
  const whole = !report.shard && !hasBlockingGap(report);
  const modelRead = ['complete', 'not-needed'].includes(report.model.state);
  return {
    schema_version: 1,
    type: 'review',
    time: time.toISOString(),
    ...report.range,
    status: report.status,
    read_by: !whole ? [] : modelRead ? ['rule', 'model'] : ['rule'],
    findings: report.findings
      .flatMap(separately)
      .filter((finding) => !finding.unmeasured)
      .map((finding) => ({
        ...summaryOf(finding),
        source: finding.evidence.answers?.length ? 'model' : finding.source,
      })),
    dismissed: liftedFindings(report).map(summaryOf),
  };
}
