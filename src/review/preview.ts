import * as v from 'valibot';
import { ExamResultSchema } from '../core/answer.ts';
import { ProblemSchema, SkipSchema } from '../core/gap.ts';
import { ReportSchema } from '../core/report.ts';
import { checkPolicy } from '../policy/load.ts';
import { inScope } from '../policy/scope.ts';
import { hasProgramModel, languageOf } from '../languages/names.ts';
import { loadParser } from '../syntax/parse.ts';
import { planModel } from '../reading/dry-run.ts';
import { askOptionsOf } from './model-pass.ts';
import { openReview } from './open.ts';
import { Redactor } from '../secrets/redact.ts';
import type { ReviewRequest } from './request.ts';
import { rulePass } from './review.ts';
import { hasBlockingGap } from './gate.ts';

export const PreviewSchema = v.object({
  schema_version: v.literal(1),
  /** False when the review would be incomplete, or its model could not be used. */
  ready: v.boolean(),
  range: ReportSchema.entries.range,
  policy: v.object({ path: v.nullable(v.string()), hash: v.string(), rules: v.number() }),
  /** The languages whose parsers were loaded. */
  parsers: v.array(v.string()),
  files: v.array(v.object({ file: v.string(), language: v.nullable(v.string()), hunks: v.number() })),
  skipped: v.array(SkipSchema),
  problems: v.array(ProblemSchema),
  /** Null when the model is off. */
  model: v.nullable(
    v.object({
      name: v.string(),
      health: v.optional(v.string()),
      budget: v.number(),
      /** Whether it would say what the change does. */
      summary: v.boolean(),
      /** Absent where the policy decides whether it looks for faults. */
      exam: v.optional(ExamResultSchema.entries.state),
      /** In the order in which the budget would reach them. */
      places: v.array(
        v.object({ file: v.string(), line: v.number(), questions: v.array(v.string()), blocking: v.boolean() }),
      ),
    }),
  ),
});
/** What a review would read. It has no findings and no verdict. */
export type Preview = v.InferOutput<typeof PreviewSchema>;

export async function preview(request: ReviewRequest): Promise<Preview> {
  const subject = await openReview(request);
  const { change, policy, file: policyFile } = subject;
  if (policyFile) await checkPolicy(policyFile.text, policyFile.path);
  const read = (subject.share ?? change.files).filter((file) => !file.unread && inScope(policy, file.path));
  for (const file of read) await loadParser(file.path, file.after ?? '');
  const files = read.map(({ path, after, hunks }) => ({
    file: path,
    language: languageOf(path, after ?? '') ?? null,
    hunks: hunks.length,
  }));

  // The rules' suspicions are among the model's questions.
  const rules = await rulePass(subject, request);
  const planned = await planModel(change, policy, rules, request.model, askOptionsOf(subject, request));
  const problems = [...(subject.problems ?? []), ...(planned?.problem ? [planned.problem] : [])];
  return Redactor.of(change).data({
    schema_version: 1,
    ready: !planned?.problem && !hasBlockingGap({ problems, coverage: rules }),
    range: { base: change.base, head: change.head },
    policy: { path: policyFile?.path ?? null, hash: policy.hash, rules: policy.rules.length },
    parsers: [...new Set(files.map(({ language }) => language ?? undefined).filter(hasProgramModel))].sort(),
    files,
    skipped: rules.skipped,
    problems,
    model: planned ? v.parse(PreviewSchema.entries.model, planned) : null,
  });
}
