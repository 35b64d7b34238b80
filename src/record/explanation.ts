import * as v from 'valibot';
import { UsageError } from '../core/errors.ts';
import { type Finding, FindingSchema } from '../core/finding.ts';
import { type Report, ReportSchema } from '../core/report.ts';

export const ExplanationSchema = v.object({
  schema_version: v.literal(1),
  range: ReportSchema.entries.range,
  rule: v.nullable(ReportSchema.entries.rules.item),
  finding: FindingSchema,
  /** Why it does not count, if it was suppressed or dismissed. */
  set_aside: v.optional(v.string()),
  /** Each of the finding's questions, put to the model once more. */
  again: v.optional(
    v.array(
      v.object({
        model: v.string(),
        same_model: v.boolean(),
        probability: v.number(),
        text: v.optional(v.string()),
        holds: v.boolean(),
      }),
    ),
  ),
});
export type Explanation = v.InferOutput<typeof ExplanationSchema>;

/** The finding whose fingerprint starts like this. `where` names the report in messages. */
export function explain(report: Report, start: string, where: string): Explanation {
  const all: { finding: Finding; set_aside?: string }[] = [
    ...report.findings.flatMap((finding) => [finding, ...(finding.repeats ?? [])]).map((finding) => ({ finding })),
    ...report.suppressed
      .filter(({ honoured }) => honoured)
      .map(({ finding, reason }) => ({ finding, set_aside: `Suppressed by a comment: ${reason}` })),
    ...(report.dismissed ?? []).flatMap((each) =>
      'finding' in each ? [{ finding: each.finding, set_aside: `Dismissed by ${each.by}: ${each.reason}` }] : [],
    ),
  ];
  const [match, ...others] = all.filter(({ finding }) => finding.fingerprint.startsWith(start.trim().toLowerCase()));
  if (!match) {
    throw new UsageError(
      `No finding in ${where} has the fingerprint ${start}.`,
      'Run the review that found it again, or name its JSON report with --report.',
    );
  }
  if (others.length > 0) {
    throw new UsageError(`${others.length + 1} findings in ${where} start with ${start}.`, 'Give more of its digits.');
  }
  const rule = report.rules.find(({ id }) => id === match.finding.rule_id) ?? null;
  return { schema_version: 1, range: report.range, rule, ...match };
}
