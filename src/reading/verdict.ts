import type { ChangedFile } from '../change/types.ts';
import type { Answer } from '../core/answer.ts';
import type { Finding } from '../core/finding.ts';
import type { Suspicion } from '../engine/outcome.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import { placeOf } from '../syntax/place.ts';
import { type Code, excerptOf } from './code.ts';
import { type ReviewContext, instructionsFor } from './job.ts';
import { relatedCode } from './related.ts';
import type { Ask } from './session.ts';

const CONTEXT_LINES = 6;
const MOST_CONTEXT_LINES = 15;
const FOCUS_CHARACTERS = 1000;
const FUNCTION_CHARACTERS = 1500;
const RELATED_CHARACTERS = 1000;

/** Puts a rule's yes-or-no question. */
export async function answerOf(
  context: ReviewContext,
  file: ChangedFile,
  suspicion: Suspicion,
  ask: Ask,
): Promise<Answer> {
  const gist = context.files.mask(suspicion.question);
  const { material, focus } = await materialOf(context, file, suspicion.finding);
  const question = focus + fill('rule', 'verdict', { question: gist });
  return ask({ material, question, gist, version: promptVersion('rule') }, ({ answer }) => answer);
}

/** The function around a line, where that is short enough to read. */
function functionAround(code: Code, line: number): string | undefined {
  const node = code.program && placeOf(code.program, line).function;
  const text = node && node.endLine > node.line ? excerptOf(code, node.line, node.endLine) : undefined;
  return text && text.length <= FUNCTION_CHARACTERS ? text : undefined;
}

async function materialOf(
  context: ReviewContext,
  file: ChangedFile,
  { rule_id, line, evidence }: Finding,
): Promise<{ material: string; focus: string }> {
  const { policy, files } = context;
  const code = await files.open(file.path, file.after);
  // A team's rule has to show a comment that it matched, and no other. A suspicion is about the code that follows.
  const rule = policy.rules.find(({ id }) => id === rule_id);
  const showsComment = rule?.in === 'comments' || (rule?.ask && !code.uncommented[line - 1]?.trim());
  const focus =
    (showsComment ? code.lines : code.uncommented)
      .slice(line - 1)
      .find((text) => text.trim())
      ?.trim() ?? '';
  if (focus.length > FOCUS_CHARACTERS) throw new Error(`the line is longer than ${FOCUS_CHARACTERS} characters`);

  const kinds = policy.model.context ?? [];
  const reach = Math.min(policy.contextLines ?? CONTEXT_LINES, MOST_CONTEXT_LINES);
  const whole =
    policy.contextLines === undefined || kinds.includes('function') ? functionAround(code, line) : undefined;
  let material = fill('rule', 'material', { code: whole ?? excerptOf(code, line - reach, line + reach) });
  if (evidence.removed?.length) {
    const before = await files.open(file.path, file.before);
    const removed = evidence.removed.slice(0, 5).map((step) => excerptOf(before, step.line, step.line));
    material += fill('rule', 'removed', { code: removed.join('\n') });
  }
  material += await relatedCode(context, [{ file, lines: [line] }], kinds, RELATED_CHARACTERS);
  return { material: material + instructionsFor(context, [file.path]), focus: fill('rule', 'focus', { line: focus }) };
}
