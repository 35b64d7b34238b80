import type { ModelStatus, Usage } from '../core/answer.ts';
import { ReviewError, messageOf } from '../core/errors.ts';
import type { Finding, Suppression } from '../core/finding.ts';
import { type Problem, type Skip, problemOf } from '../core/gap.ts';
import { isReported } from './check.ts';
import type { Job } from './job.ts';
import { isOwn } from './topics.ts';
import type { Ledger } from './work.ts';

export interface ModelOutcome {
  findings: Finding[];
  suppressed: Suppression[];
  skipped: Skip[];
  problems: Problem[];
  hunksRead: number;
  status: ModelStatus;
  usage: Usage;
}

export interface Ending {
  /** Absent when the model is off. */
  model?: Omit<ModelStatus, 'state'>;
  /** What kept the model from going on. Without it, the jobs that were not reached are the budget's. */
  fault?: unknown;
  budget: number;
  required: boolean;
}

/** Accounts for every job: with a finding, as read, or as a gap. */
export function outcomeOf(jobs: Job[], { done, failed, usage }: Ledger, ending: Ending): ModelOutcome {
  const { model, fault, budget, required } = ending;
  const open = jobs.filter((job) => !done.has(job));
  const unreached = open.filter((job) => !failed.has(job));
  const why = !model ? 'the model is off' : fault ? 'the model could not be used' : "the model's budget ran out";

  const skipped = open.flatMap((job): Skip[] => {
    const { file, line, askedBy, blocking } = job;
    const reason = failed.has(job) ? `the model failed here: ${messageOf(failed.get(job))}` : why;
    if (!askedBy) return failed.has(job) ? [{ file: file.path, line, reason }] : [];
    const skip = { file: file.path, line, reason: `${askedBy} was not answered, as ${reason}` };
    return [blocking ? { ...skip, blocking: true, fingerprint: blocking.fingerprint } : skip];
  });
  // One line a file is enough, and none where the problem already says that nothing was read.
  if (model && (!fault || done.size > 0)) {
    const firsts = new Map(
      unreached
        .filter((job) => !job.askedBy)
        .map((job) => [job.file, job] as const)
        .reverse(),
    );
    skipped.push(...[...firsts.values()].reverse().map(({ file, line }) => ({ file: file.path, line, reason: why })));
  }

  const errors: unknown[] = [];
  if (fault) errors.push(fault);
  else if (model && unreached.length > 0) {
    const message = `The model's budget of ${budget} s ran out, with ${unreached.length} of ${jobs.length} places unread.`;
    errors.push(new ReviewError(message, 'Run it again, and it carries on from there, or raise the budget.'));
  }
  const [failure] = failed.values();
  if (failure && !fault) {
    const message = `The model failed at ${failed.size} of ${jobs.length} places: ${messageOf(failure)}`;
    errors.push(new ReviewError(message, problemOf(failure, false).remedy));
  }
  if (!model && required)
    errors.push(new ReviewError('A model is required, but the model is `none`.', 'Name a model.'));

  const unread = new Set(open.map(({ hunk }) => hunk));
  const read = new Set([...done.keys()].flatMap(({ hunk }) => (hunk && !unread.has(hunk) ? [hunk] : [])));
  return {
    findings: distinct(jobs.flatMap((job) => done.get(job) ?? [])),
    suppressed: [],
    skipped,
    problems: errors.map((error) => problemOf(error, required)),
    hunksRead: read.size,
    status: { state: model ? stateOf(jobs.length, done.size, Boolean(fault ?? failure)) : 'off', ...model },
    usage,
  };
}

function stateOf(jobs: number, done: number, broken: boolean): ModelStatus['state'] {
  if (jobs === 0) return 'not-needed';
  return done === jobs ? 'complete' : done === 0 && broken ? 'unavailable' : 'partial';
}

/** The rules' questions come first, and the model's own findings give way to them. */
function distinct(findings: Finding[]): Finding[] {
  const kept: Finding[] = [];
  for (const finding of findings) {
    if (!isOwn(finding) || !isReported(finding.file, finding.line, kept)) kept.push(finding);
  }
  return kept;
}
