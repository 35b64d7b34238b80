import type { Usage } from '../core/answer.ts';
import { ReviewError } from '../core/errors.ts';
import type { Finding } from '../core/finding.ts';
import { type AnswerCache, type Ask, evaluate } from '../llm/answers.ts';
import type { Engine, Identity, Model } from '../llm/engine.ts';
import { compareText } from '../core/order.ts';
import { BudgetSpent, withEngines } from './budget.ts';
import type { Job } from './job.ts';
import type { AskOptions } from './setting.ts';

/** What became of the jobs. One that is in neither map was not reached. */
export interface Ledger {
  done: Map<Job, Finding | undefined>;
  failed: Map<Job, unknown>;
  usage: Usage;
}

export interface Workshop {
  model: Model;
  identity: Identity;
  cache: AnswerCache;
  ledger: Ledger;
}

/** An engine that fails this often in a row is not going to recover. */
const FAILURES_IN_A_ROW = 3;

const NOT_CACHED = new Error('not cached');

/** Whether the model will surely be needed: a job's first question is new. */
export async function hasNewQuestion(jobs: Job[], cache: AnswerCache): Promise<boolean> {
  let found = false;
  const ask: Ask = async (question) => {
    found = !cache.get(question);
    throw NOT_CACHED;
  };
  for (const job of jobs) if (!found) await job.run(ask).catch(() => {});
  return found;
}

/** Finishes the jobs whose answers are all remembered. Gives the jobs that have a question at all. */
export async function recall(
  jobs: Job[],
  { cache, ledger }: Workshop,
  seconds: number,
  signal?: AbortSignal,
): Promise<Job[]> {
  // At most half, so that a huge change still leaves the model time for its riskiest places.
  const deadline = performance.now() + seconds * 500;
  const needless = new Set<Job>();
  // File by file, so that each is parsed once.
  for (const job of jobs.toSorted((a, b) => compareText(a.file.path, b.file.path))) {
    signal?.throwIfAborted();
    if (performance.now() > deadline) break;
    let asked = false;
    const ask: Ask = async (question) => {
      asked = true;
      return cache.get(question) ?? Promise.reject(NOT_CACHED);
    };
    await job.run(ask).then(
      (finding) => (asked ? ledger.done.set(job, finding) : needless.add(job)),
      (error) => error === NOT_CACHED || ledger.failed.set(job, error),
    );
  }
  return jobs.filter((job) => !needless.has(job));
}

/** Spends the budget on the jobs, from the first. Throws when no engine could go on for another reason. */
export async function work(jobs: Job[], workshop: Workshop, budget: number, options: AskOptions): Promise<void> {
  const { model, identity, cache, ledger } = workshop;
  let [next, finished] = [0, 0];
  const report = (): void =>
    options.onProgress?.({ stage: 'model', message: `Asking ${identity.name}`, done: finished, total: jobs.length });

  async function serve(engine: Engine, signal: AbortSignal): Promise<void> {
    const ask: Ask = async (question) => {
      signal.throwIfAborted();
      const remembered = cache.get(question);
      const answer = remembered ?? (await evaluate(engine, identity, question, ledger.usage, signal));
      if (!remembered) cache.set(question, answer);
      return answer;
    };
    for (let failures = 0; next < jobs.length; finished++, report()) {
      await engine.ready(signal);
      const job = jobs[next++];
      if (!job) return;
      try {
        ledger.done.set(job, await job.run(ask));
        failures = 0;
      } catch (error) {
        signal.throwIfAborted();
        ledger.failed.set(job, error);
        // Any other error is about this one question.
        if (error instanceof ReviewError && ++failures === FAILURES_IN_A_ROW) throw error;
      }
    }
  }

  await withEngines(model, { budget, jobs: jobs.length }, options, async (engines, signal) => {
    report();
    const ends = await Promise.allSettled(engines.map((engine) => serve(engine, signal)));
    const stopped = ends.find((end) => end.status === 'rejected');
    if (stopped && (next < jobs.length || signal.aborted)) throw stopped.reason;
  }).catch((error) => {
    if (!(error instanceof BudgetSpent)) throw error;
  });
}
