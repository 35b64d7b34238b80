import type { Finding, Suppression } from '../core/finding.ts';
import { isBlocking } from '../engine/reading.ts';
import { ignoreCommentFor } from '../engine/suppress.ts';
import type { Desk } from './job.ts';
import type { ModelOutcome } from './outcome.ts';
import type { AskOptions } from './setting.ts';
import { isOwn } from './topics.ts';

/** `ocr-ignore` holds for the model's own findings as for a rule's, which the rule pass has seen to. */
export async function withSuppressions(outcome: ModelOutcome, desk: Desk, options: AskOptions): Promise<ModelOutcome> {
  const { failOn = 'critical', trustAddedSuppressions = false } = options;
  const findings: Finding[] = [];
  const suppressed: Suppression[] = [];
  for (const finding of outcome.findings) {
    const file = isOwn(finding) ? desk.change.files.find(({ path }) => path === finding.file) : undefined;
    const comment =
      file && ignoreCommentFor(await desk.library.open(file.path, file.after), finding.rule_id, finding.line);
    if (comment) {
      const added = file.hunks.some(({ lines }) =>
        lines.some((it) => it.kind === 'added' && it.newLine === comment.line),
      );
      const honoured =
        trustAddedSuppressions || !added || !isBlocking(finding.severity, { policy: desk.policy, failOn });
      suppressed.push({ finding, reason: comment.reason, added, honoured });
      if (honoured) continue;
    }
    findings.push(finding);
  }
  return { ...outcome, findings, suppressed };
}
