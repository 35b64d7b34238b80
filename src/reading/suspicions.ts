import type { ChangedFile } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import { type FailOn, atMost } from '../core/severity.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import { isBlocking } from '../engine/reading.ts';
import type { Suspicion } from '../engine/outcome.ts';
import { trustOf } from './calibration.ts';
import { passage } from './code.ts';
import { extraContext, functionAround } from './context.ts';
import type { Desk, Job } from './job.ts';
import { verdict } from './verdict.ts';

const CONTEXT_LINES = 6;
const MOST_CONTEXT_LINES = 15;
const FOCUS_CHARACTERS = 1000;

/** Settles a rule's suspicion, or answers its `ask:`. */
export function suspicionJob(desk: Desk, suspicion: Suspicion, file: ChangedFile, failOn: FailOn): Job {
  const { finding, asked } = suspicion;
  const { line } = finding;
  const gist = desk.library.mask(suspicion.question);
  return {
    file,
    line,
    hunk: file.hunks.find(({ newStart, newLines }) => line >= newStart && line <= newStart + newLines),
    questions: [gist],
    askedBy: asked ? finding.rule_id : undefined,
    blocking: asked && isBlocking(finding.severity, { policy: desk.policy, failOn }) ? finding : undefined,
    async run(ask) {
      const { material, focus } = await materialOf(desk, file, finding);
      const question = focus + fill('rule', 'verdict', { question: gist });
      const answer = await verdict(desk, ask, { material, question, gist, version: promptVersion('rule') }, file, [
        line,
      ]);
      const trust = trustOf(asked ? 'asked' : 'suspicion', answer.model_hash, desk.policy);
      if (answer.probability < trust.floor) return undefined;
      return {
        ...finding,
        severity: asked ? finding.severity : atMost(finding.severity, 'HIGH'),
        source: 'model',
        confidence: answer.probability,
        ...(!trust.measured && !asked && { unmeasured: true }),
        evidence: { ...finding.evidence, answers: [answer] },
      };
    },
  };
}

async function materialOf(
  desk: Desk,
  file: ChangedFile,
  finding: Finding,
): Promise<{ material: string; focus: string }> {
  const { policy, library } = desk;
  const { line, evidence } = finding;
  const code = await library.open(file.path, file.after);
  // A rule about comments has to show the one that it matched, and no other.
  const aboutComment = policy.rules.find(({ id }) => id === finding.rule_id)?.in === 'comments';
  const focus = ((!aboutComment && code.bare[line - 1]?.trim()) || code.lines[line - 1] || '').trim();
  if (focus.length > FOCUS_CHARACTERS) {
    throw new Error(`the line is longer than ${FOCUS_CHARACTERS} characters`);
  }

  const reach = Math.min(policy.contextLines ?? CONTEXT_LINES, MOST_CONTEXT_LINES);
  const whole = policy.contextLines === undefined ? functionAround(code, line) : undefined;
  let material = fill('rule', 'material', { code: whole ?? passage(code, line - reach, line + reach) });
  if (evidence.removed?.length) {
    const before = await library.open(file.path, file.before);
    const removed = evidence.removed.slice(0, 5).map((step) => passage(before, step.line, step.line));
    material += fill('rule', 'removed', { code: removed.join('\n') });
  }
  const kinds = policy.model.context?.filter((kind) => kind !== 'function' || !whole) ?? [];
  material += await extraContext(desk, file, [line], kinds);
  return { material, focus: fill('rule', 'focus', { line: focus }) };
}
