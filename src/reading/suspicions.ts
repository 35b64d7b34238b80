import { type FailOn, atMost } from '../core/severity.ts';
import { isBlocking } from '../engine/file-policy.ts';
import type { Suspicion } from '../engine/outcome.ts';
import { fitRule } from './fit-rule.ts';
import type { Job, ReviewContext } from './job.ts';
import type { Ask } from './session.ts';
import { answerOf } from './verdict.ts';

/** For a rule with no examples to fit on, a plain yes. */
const ASKED_THRESHOLD = 0.5;
const SUSPICION_THRESHOLD = 0.9;

/** The model cannot answer this rule's question, whatever the code. */
export class Undecided extends Error {}

/** Settles a rule's suspicion, or answers its `ask:`. */
export function suspicionJob(context: ReviewContext, suspicion: Suspicion, failOn: FailOn): Job {
  const { change, policy, files } = context;
  const { finding, asked } = suspicion;
  const { line } = finding;
  const file = change.files.find(({ path }) => path === finding.file);
  if (!file) throw new Error(`${finding.file} is not in the change`);
  const hunk = file.hunks.find(({ newStart, newLines }) => line >= newStart && line <= newStart + newLines);

  async function thresholdOf(ask: Ask): Promise<number> {
    if (policy.model.minConfidence !== undefined) return policy.model.minConfidence;
    const rule = asked && policy.rules.find(({ id }) => id === finding.rule_id);
    if (!rule) return SUSPICION_THRESHOLD;
    const fit = await fitRule(rule, policy, ask);
    if (fit && !fit.usable) throw new Undecided("this model cannot tell the rule's bad examples from its good ones");
    return fit?.threshold ?? ASKED_THRESHOLD;
  }

  return {
    places: [{ file, hunk, line }],
    question: files.mask(suspicion.question),
    askedBy: asked ? finding.rule_id : undefined,
    blocking: asked && isBlocking(finding.severity, { policy, failOn }) ? finding : undefined,
    async run(ask, result) {
      const threshold = await thresholdOf(ask);
      const answer = await answerOf(context, file, suspicion, ask);
      if (answer.probability < threshold) return;
      result.findings.push({
        ...finding,
        severity: asked ? finding.severity : atMost(finding.severity, 'HIGH'),
        source: 'model',
        confidence: answer.probability,
        evidence: { ...finding.evidence, answers: [{ ...answer, threshold }] },
      });
    },
  };
}
