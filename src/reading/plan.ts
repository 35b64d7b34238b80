import { rank } from '../core/severity.ts';
import { separately } from '../core/repeats.ts';
import type { RuleOutcome } from '../engine/outcome.ts';
import type { Job, ReviewContext } from './job.ts';
import { type Passage, passagesOf } from './passages.ts';
import { readingJob } from './read.ts';
import type { ModelRequest } from './request.ts';
import { type Selection, firstChange, selectHunks } from './select.ts';
import type { Session } from './session.ts';
import type { AskOptions } from './setting.ts';
import { sizesOf } from './sizes.ts';
import { filesToSummarise } from './excerpts.ts';
import { suspicionJob } from './suspicions.ts';
import { pack } from './units.ts';

/** What there may be for a model to do, as far as can be told without one and without parsing. */
export interface PossibleWork {
  summary: boolean;
  selections: Selection[];
}

export function possibleWorkOf(context: ReviewContext, request: ModelRequest, options: AskOptions): PossibleWork {
  const { change, policy } = context;
  const wanted = ![request.summary, options.summary, policy.model.summary].includes(false);
  const share = policy.model.findFaults === false ? [] : (options.share ?? change.files);
  return {
    summary: wanted && filesToSummarise(context).length > 0,
    selections: share.length > 0 ? selectHunks(share, change.files, policy) : [],
  };
}

/** The team's `ask:` rules, or the rules' suspicions. The worst go first. */
export function questionJobs(context: ReviewContext, rules: RuleOutcome, asked: boolean, options: AskOptions): Job[] {
  return rules.suspicions
    .filter((suspicion) => suspicion.asked === asked)
    .sort((a, b) => rank(a.finding.severity) - rank(b.finding.severity))
    .map((suspicion) => suspicionJob(context, suspicion, options.failOn ?? 'critical'));
}

export interface ReadingJobs {
  /** One a unit, riskiest first. */
  jobs: Job[];
  /** Where there is only one: the same job, with the summary in its answer. */
  summarising?: Job;
  /** They stand for the files that there was no time to parse. */
  unplanned: Job[];
}

export async function readingJobs(
  context: ReviewContext,
  session: Session,
  selections: Selection[],
  rules: RuleOutcome,
): Promise<ReadingJobs> {
  const sizes = sizesOf(session.limits);
  const passages: Passage[][] = [];
  await session.prepare(async (isLate) => {
    for (const selection of selections) {
      if (isLate()) return;
      passages.push(await passagesOf(context, selection, sizes));
    }
  });
  const known = [...rules.findings.flatMap(separately), ...rules.suppressed.map(({ finding }) => finding)];
  const reader = { context, session, sizes, known };
  const units = pack(passages.flat(), sizes.unit);
  return {
    jobs: units.map((unit) => readingJob(reader, unit)),
    summarising: units.length === 1 ? readingJob({ ...reader, summarises: true }, units.flat()) : undefined,
    unplanned: selections.slice(passages.length).map(({ file, hunks }) => ({
      places: hunks.map((hunk) => ({ file, hunk, line: firstChange(hunk.lines) })),
      question: '',
      run: async () => {},
    })),
  };
}
