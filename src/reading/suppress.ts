import { LineMap } from '../change/lines.ts';
import type { Finding } from '../core/finding.ts';
import { type Ignored, ignoredAt, splitSuppressed } from '../engine/suppress.ts';
import type { ReviewContext } from './job.ts';
import { MODEL_RULES, isOwn } from './kinds.ts';
import type { ModelOutcome } from './outcome.ts';
import type { AskOptions } from './setting.ts';

/** The model may call the same fault by another kind next time, so any of its ids will do. */
const IDS = MODEL_RULES.map(({ id }) => id);

/** Applies `ocr-ignore` to the model's own findings. The rule pass has applied it to the rules' questions. */
export async function withSuppressions(
  outcome: ModelOutcome,
  context: ReviewContext,
  { failOn = 'critical', trustAddedSuppressions = false }: AskOptions,
): Promise<ModelOutcome> {
  const found: { finding: Finding; ignored?: Ignored }[] = [];
  for (const finding of outcome.findings) found.push({ finding, ignored: await commentOn(finding, context) });
  const { standing, suppressed } = splitSuppressed(found, { failOn, trustAddedSuppressions });
  return { ...outcome, findings: standing.map(({ finding }) => finding), suppressed };
}

async function commentOn(finding: Finding, { change, files }: ReviewContext): Promise<Ignored | undefined> {
  const file = isOwn(finding) ? change.files.find(({ path }) => path === finding.file) : undefined;
  if (!file) return undefined;
  const { added } = new LineMap(file);
  return ignoredAt(await files.open(file.path, file.after), (line) => added.has(line), IDS, finding.line);
}
