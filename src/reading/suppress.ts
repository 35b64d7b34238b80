import type { Finding, Suppression } from '../core/finding.ts';
import { isBlocking } from '../engine/file-policy.ts';
import { ignoreCommentFor, isHonoured } from '../engine/suppress.ts';
import type { ReviewContext } from './job.ts';
import { MODEL_RULES, isOwn } from './kinds.ts';
import type { ModelOutcome } from './outcome.ts';
import type { AskOptions } from './setting.ts';

/** `ocr-ignore` holds for the model's own findings as for a rule's, which the rule pass has seen to. */
export async function withSuppressions(
  outcome: ModelOutcome,
  { change, policy, files }: ReviewContext,
  { failOn = 'critical', trustAddedSuppressions = false }: AskOptions,
): Promise<ModelOutcome> {
  const findings: Finding[] = [];
  const suppressed: Suppression[] = [];
  for (const finding of outcome.findings) {
    const file = isOwn(finding) ? change.files.find(({ path }) => path === finding.file) : undefined;
    const code = file && (await files.open(file.path, file.after));
    // The model may call the same fault by another kind next time, so any of its ids will do.
    const comment = code && MODEL_RULES.map(({ id }) => ignoreCommentFor(code, id, finding.line)).find(Boolean);
    if (comment) {
      const added = file.hunks.some(({ lines }) =>
        lines.some((it) => it.kind === 'added' && it.newLine === comment.line),
      );
      const ignored = { reason: comment.reason, added };
      const honoured = isHonoured(ignored, isBlocking(finding.severity, { policy, failOn }), trustAddedSuppressions);
      suppressed.push({ finding, ...ignored, honoured });
      if (honoured) continue;
    }
    findings.push(finding);
  }
  return { ...outcome, findings, suppressed };
}
