import * as v from 'valibot';
import type { ChangedFile } from '../change/types.ts';
import type { ExamResult } from '../core/answer.ts';
import { CATALOGUE } from '../llm/catalogue.ts';
import type { Policy } from '../policy/types.ts';
import { type Pair, examPairs, examVersion, changesOf } from './exam-pairs.ts';
import { changeOf, contextOf, emptyResult } from './job.ts';
import { passagesOf } from './passages.ts';
import { type Reader, promptOf } from './read-prompt.ts';
import { readingJob } from './read.ts';
import { selectHunks } from './select.ts';
import type { Ask, Session, Task } from './session.ts';
import { UnusableAnswer } from './shape.ts';
import { sizesOf } from './sizes.ts';
import type { Unit } from './units.ts';

/** `missed`: no finding at the fault. `false-alarm`: one in the corrected change. `unusable`: no readable answer. */
const MarkSchema = v.picklist(['right', 'missed', 'false-alarm', 'unusable']);
export type Mark = v.InferOutput<typeof MarkSchema>;

/**
 * A sequential test between a model that gets 45% of the pairs right and one that gets 85%: a wrong pair is twice the
 * evidence that a right one is. Three wrong pairs at the start end it, and so do eight right ones.
 */
const POINTS = { right: 1, wrong: -2, pass: 8, fail: -6 };
/** A finding may name the line before or after the fault's. */
const TOLERANCE = 1;
const TOKENS_TO_THE_LINE = 40;

/** The same for every team, so that a result holds for every repository. */
const POLICY: Policy = { hash: '', rules: [], scope: {}, minSeverity: 'LOW', model: {} };

export function resultOf(marks: Mark[]): ExamResult {
  let [score, right] = [0, 0];
  for (const [at, mark] of marks.entries()) {
    right += mark === 'right' ? 1 : 0;
    score += mark === 'right' ? POINTS.right : POINTS.wrong;
    const passed = score >= POINTS.pass || (at === examPairs().length - 1 && score > 0);
    const failed = score <= POINTS.fail || score + (examPairs().length - at - 1) * POINTS.right <= 0;
    if (passed || failed) return { state: passed ? 'passed' : 'failed', right, pairs: at + 1 };
  }
  return { state: 'unfinished', right, pairs: marks.length };
}

function rememberedMarks({ cache }: Session): Mark[] {
  return cache.read(['exam', examVersion()], v.array(MarkSchema)) ?? [];
}

/** What is known without asking: the model's result on this machine, or else the catalogue's. */
export function knownResult(session: Session): ExamResult {
  const own = resultOf(rememberedMarks(session));
  const exam = CATALOGUE.find(({ sha256 }) => sha256 === session.identity.hash)?.exam;
  if (own.state !== 'unfinished' || exam?.version !== examVersion()) return own;
  return { state: exam.passed ? 'passed' : 'failed', right: exam.right, pairs: exam.pairs };
}

/**
 * Carries on from the last run until the outcome is clear, or with `all` through both changes of every pair. Gives the
 * marks in order. Throws what kept the model from answering, since that says nothing of how it reviews.
 */
export async function takeExam(session: Session, all = false): Promise<Mark[]> {
  const earlier = all ? [] : rememberedMarks(session);
  const marks: (Mark | undefined)[] = examPairs().map((_, at) => earlier[at]);
  const inOrder = (): Mark[] => marks.slice(0, [...marks, undefined].indexOf(undefined)) as Mark[];
  const tasks = examPairs().map((pair, at): Task => async (ask) => {
    marks[at] = await markOf(session, pair, ask, all);
    if (inOrder().length > rememberedMarks(session).length) session.cache.write(['exam', examVersion()], inOrder());
  });
  const failure = (): unknown => tasks.map((task) => session.failed.get(task)).find(Boolean);
  const isClear = (): boolean => (all ? !marks.includes(undefined) : resultOf(inOrder()).state !== 'unfinished');
  await session.run(tasks.slice(earlier.length), `Examining ${session.identity.name}`, () => isClear() || !!failure());
  if (!isClear() && failure()) throw failure();
  return inOrder();
}

async function markOf(session: Session, pair: Pair, ask: Ask, all: boolean): Promise<Mark> {
  const { faulty, corrected, lines } = changesOf(pair);
  const isAtFault = (line: number): boolean => lines.some((other) => Math.abs(other - line) <= TOLERANCE);
  const checks: (() => Promise<Mark>)[] = [
    async () => ((await drawsFinding(session, faulty, ask, isAtFault)) ? 'right' : 'missed'),
    async () => ((await drawsFinding(session, corrected, ask)) ? 'false-alarm' : 'right'),
  ];
  // Writing is what takes a CPU's time, so there the checks go in the order that exposes a weak model soonest.
  if (session.limits.slow) {
    checks.reverse().unshift(async () => ((await mayName(session, faulty, ask, isAtFault)) ? 'right' : 'missed'));
  }
  let mark: Mark = 'right';
  for (const check of checks) {
    if (mark !== 'right' && !all) break;
    const next = await check().catch((error): Mark => {
      if (error instanceof UnusableAnswer) return 'unusable';
      throw error;
    });
    if (mark === 'right') mark = next;
  }
  return mark;
}

/** An exam's change is small enough to be one unit. */
async function unitOf(session: Session, file: ChangedFile): Promise<{ reader: Reader; unit: Unit }> {
  const context = contextOf(changeOf(file), POLICY);
  // One finding decides either change of a pair, and a slow model would spend as long again on a second.
  const sizes = { ...sizesOf(session.limits), ...(session.limits.slow && { findings: 1 }) };
  const passages = selectHunks([file], [file], POLICY).map((selection) => passagesOf(context, selection, sizes));
  return { reader: { context, session, sizes, known: [] }, unit: (await Promise.all(passages)).flat() };
}

/** Reviews the change as any other. */
async function drawsFinding(
  session: Session,
  file: ChangedFile,
  ask: Ask,
  matters?: (line: number) => boolean,
): Promise<boolean> {
  const { reader, unit } = await unitOf(session, file);
  const result = emptyResult();
  await readingJob({ ...reader, matters }, unit)
    .run(ask, result)
    .catch((error) => {
      if (!(error instanceof UnusableAnswer && result.findings.length > 0)) throw error;
    });
  return result.findings.length > 0;
}

/** Has the reading written only as far as its line. False when that shows that it will miss the fault. */
async function mayName(
  session: Session,
  file: ChangedFile,
  ask: Ask,
  isAtFault: (line: number) => boolean,
): Promise<boolean> {
  const { reader, unit } = await unitOf(session, file);
  const { question } = await promptOf(reader, unit);
  return ask({ ...question, write: { ...question.write, maxTokens: TOKENS_TO_THE_LINE } }, ({ answer, cutOff }) => {
    const line = /"line":\s*(\d+)\s*,/.exec(answer.text ?? '')?.[1];
    return line ? isAtFault(Number(line)) : Boolean(cutOff);
  });
}
