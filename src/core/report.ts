import * as v from 'valibot';
import { ModelStatusSchema, UsageSchema } from './answer.ts';
import { FindingSchema, SuppressionSchema } from './finding.ts';
import { ProblemSchema, SkipSchema } from './gap.ts';
import { FAIL_ON } from './severity.ts';

export const ReportSchema = v.object({
  schema_version: v.literal(1),
  tool_version: v.string(),
  status: v.picklist(['pass', 'fail', 'incomplete']),
  fail_on: v.picklist(FAIL_ON),
  /** Commits, where the change has them. */
  range: v.object({ base: v.nullable(v.string()), head: v.nullable(v.string()) }),
  findings: v.array(FindingSchema),
  suppressed: v.array(SuppressionSchema),
  problems: v.array(ProblemSchema),
  coverage: v.object({ hunks: v.number(), rules: v.number(), model: v.number(), skipped: v.array(SkipSchema) }),
  /** The rules that the findings name. */
  rules: v.array(v.object({ id: v.string(), description: v.string(), cwe: v.array(v.string()) })),
  model: ModelStatusSchema,
  usage: UsageSchema,
});
export type Report = v.InferOutput<typeof ReportSchema>;
