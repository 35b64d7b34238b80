import type { ExamResult, ModelStatus, Usage } from '../core/answer.ts';
import { ReviewError, messageOf } from '../core/errors.ts';
import type { Finding, Suppression } from '../core/finding.ts';
import { type Problem, type Skip, problemOf } from '../core/gap.ts';
import { groupBy } from '../core/groups.ts';
import { isReported } from './check.ts';
import type { Job, JobResult } from './job.ts';
import { isOwn } from './kinds.ts';
import type { Session, Task } from './session.ts';
import { Undecided } from './suspicions.ts';
import { TokensSpent } from './token-limit.ts';

export interface ModelOutcome {
  findings: Finding[];
  suppressed: Suppression[];
  skipped: Skip[];
  problems: Problem[];
  summary?: string;
  hunksRead: number;
  status: ModelStatus;
  usage: Usage;
}

/** A job, the task that runs it, and what its last run gave. */
export interface Attempt {
  job: Job;
  task: Task;
  result: JobResult;
}

export interface RunState {
  /** Absent when the model is off. */
  model?: Omit<ModelStatus, 'state'>;
  session?: Session;
  exam?: ExamResult;
  /** What kept the model from going on. Without it, a limit did. */
  fault?: unknown;
  required: boolean;
}

/** Accounts for every job: with its findings, as read, or as a gap. */
export function outcomeOf(attempts: Attempt[], runState: RunState): ModelOutcome {
  const { model, session, exam, fault, required } = runState;
  const done = attempts.filter(({ task }) => session?.done.has(task));
  const open = attempts.filter(({ task }) => !session?.done.has(task));
  const errorOf = ({ task }: Attempt): unknown => session?.failed.get(task);
  const failures = open.map(errorOf).filter(Boolean);

  const unread = new Set([
    ...open.flatMap(({ job }) => job.places.map(({ hunk }) => hunk)),
    ...done.flatMap(({ result }) => result.unread),
  ]);
  const read = done.flatMap(({ job }) => job.places.flatMap(({ hunk }) => (hunk && !unread.has(hunk) ? [hunk] : [])));
  const gapsOf = (some: Attempt[]): Skip[] => some.flatMap((each) => skipsOf(each.job, errorOf(each), runState));
  // No line for each file where the problem already says that nothing was read.
  const others = open.filter((each) => !each.job.askedBy && (errorOf(each) || !fault || done.length > 0));
  const skipped = [
    ...gapsOf(open.filter(({ job }) => job.askedBy)),
    ...firstOfEach([...gapsOf(others), ...attempts.flatMap(({ result }) => result.skipped)]),
  ];
  const broken = Boolean(fault) || failures.some((error) => !(error instanceof Undecided));
  const state = !model ? 'off' : stateOf(attempts.length, done.length, broken, runState);
  return {
    findings: distinct(attempts),
    suppressed: [],
    skipped,
    problems: errorsOf(attempts.length, open.length, failures, runState).map((error) => problemOf(error, required)),
    summary: attempts.find(({ result }) => result.summary)?.result.summary,
    hunksRead: new Set(read).size,
    status: { state, ...model, ...(exam && { exam }) },
    usage: session?.usage ?? { prompt_tokens: 0, output_tokens: 0 },
  };
}

/** One line a file and reason is enough. */
function firstOfEach(skips: Skip[]): Skip[] {
  return [...groupBy(skips, ({ file, reason }) => `${file}\0${reason}`).values()].flatMap(([first]) => first ?? []);
}

function skipsOf({ places, askedBy, blocking }: Job, error: unknown, { model, session, fault }: RunState): Skip[] {
  const limit = session?.spent instanceof TokensSpent ? "the model's tokens ran out" : "the model's budget ran out";
  const stop = !model ? 'the model is off' : fault ? 'the model could not be used' : limit;
  let reason = error ? `the model failed here: ${messageOf(error)}` : stop;
  if (error instanceof Undecided) reason = `${askedBy} is undecided, as ${error.message}`;
  else if (askedBy) reason = `${askedBy} was not answered, as ${reason}`;
  const gate = blocking && { blocking: true, fingerprint: blocking.fingerprint };
  return places.map(({ file, line }) => ({ file: file.path, line, reason, ...gate }));
}

function errorsOf(jobs: number, open: number, failures: unknown[], runState: RunState): unknown[] {
  const { model, session, exam, fault, required } = runState;
  if (!model)
    return required ? [new ReviewError('A model is required, but the model is `none`.', 'Name a model.')] : [];
  if (fault) return [fault];
  const errors: ReviewError[] = [];
  const unreached = open - failures.length;
  if (session?.spent && unreached > 0) {
    const when = exam?.state === 'unfinished' ? ' before its exam was finished' : '';
    const message = `${session.spent.message.slice(0, -1)}${when}, with ${unreached} of ${jobs} places unread.`;
    const raise = session.spent instanceof TokensSpent ? 'limit' : 'budget';
    errors.push(new ReviewError(message, `Run it again, and it carries on from there, or raise the ${raise}.`));
  }
  const broken = failures.filter((error) => !(error instanceof Undecided));
  if (broken.length > 0) {
    const message = `The model failed at ${broken.length} of ${jobs} places: ${messageOf(broken[0])}`;
    errors.push(new ReviewError(message, problemOf(broken[0], false).remedy));
  }
  if (failures.length > broken.length) {
    const message = "This model cannot tell the bad examples of a team's rule from its good ones.";
    errors.push(new ReviewError(message, 'See `ocr rules test`. Reword the question, or use a stronger model.'));
  }
  return errors;
}

function stateOf(jobs: number, done: number, broken: boolean, { exam, fault }: RunState): ModelStatus['state'] {
  if (done === 0 && broken) return 'unavailable';
  if (jobs === 0 && !exam) return 'not-needed';
  return done === jobs && !fault ? 'complete' : 'partial';
}

/** Drops the model's own finding where a rule's question found the same. A built-in rule's finding gains its message. */
function distinct(attempts: Attempt[]): Finding[] {
  const kept: Finding[] = [];
  const suspicions = new Set<Finding>();
  for (const { job, result } of attempts) {
    for (const finding of result.findings) {
      const same = isOwn(finding) ? kept.find((other) => isReported(finding.file, finding.line, [other])) : undefined;
      if (!same) kept.push(finding);
      if (!isOwn(finding) && !job.askedBy) suspicions.add(finding);
      if (!same || !suspicions.has(same)) continue;
      const answers = [same, finding].flatMap(({ evidence }) => evidence.answers ?? []);
      const message = `${same.message.replace(/\.?$/, '.')} ${finding.message}`;
      kept[kept.indexOf(same)] = { ...same, message, evidence: { ...same.evidence, answers } };
    }
  }
  return kept;
}
