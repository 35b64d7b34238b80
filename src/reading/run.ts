import type { Change } from '../change/types.ts';
import { UsageError } from '../core/errors.ts';
import { problemOf } from '../core/gap.ts';
import { AnswerCache } from '../llm/answers.ts';
import type { Model } from '../llm/engine.ts';
import type { RuleOutcome } from '../engine/outcome.ts';
import type { Policy } from '../policy/types.ts';
import type { Job } from './job.ts';
import { NO_OUTCOME, deskOf, jobsOf } from './jobs.ts';
import { type Ending, type ModelOutcome, outcomeOf } from './outcome.ts';
import { type Plan, planChange } from './plan.ts';
import type { ModelRequest } from './request.ts';
import { type AskOptions, budgetOf, modelFor, refuseIfTouched } from './setting.ts';
import { withSuppressions } from './suppress.ts';
import { type Ledger, type Workshop, hasNewQuestion, recall, work } from './work.ts';

export type { ModelOutcome } from './outcome.ts';
export { type AskOptions, modelFor } from './setting.ts';
export { MODEL_RULES } from './topics.ts';

const NO_PLAN: Plan = { kind: 'docs', readings: [], passedOver: [] };
/** How many slices are tried on the cache, to tell early whether the weights will be needed. */
const EARLY_SLICES = 10;
/** A budget of nothing still gets the answers that are remembered. */
const LEAST_RECALL_SECONDS = 5;

/**
 * The model stage. Given the rule pass as a promise, it restores and checks the model meanwhile. It throws only for a
 * wrong model name, a failed rule pass or an abort: whatever else goes wrong is in the outcome.
 */
export async function askModel(
  change: Change,
  policy: Policy,
  rulePass: RuleOutcome | Promise<RuleOutcome>,
  request: ModelRequest,
  options: AskOptions = {},
): Promise<ModelOutcome> {
  const model = modelFor(request, policy, options);
  const desk = deskOf(change, policy);
  const plan = model ? planChange(change, policy, options.share) : NO_PLAN;
  const ledger: Ledger = { done: new Map(), failed: new Map(), usage: { prompt_tokens: 0, output_tokens: 0 } };
  const budget = budgetOf(request, policy);
  const ending: Ending = { model: model && { name: model.name }, budget, required: request.required ?? false };

  let opening: Promise<Workshop> | undefined;
  const open = (chosen: Model): Promise<Workshop> =>
    (opening ??= (async () => {
      refuseIfTouched(chosen, change, options.folder);
      const identity = await chosen.identify();
      return { model: chosen, identity, ledger, cache: await AnswerCache.open(identity, request.cache) };
    })());

  const early = jobsOf(desk, { ...plan, readings: plan.readings.slice(0, EARLY_SLICES) }, NO_OUTCOME, options);
  // A failure here comes again below, where it is reported.
  const preparing = model && budget > 0 && early.length > 0 && prepare(early, open(model)).catch(() => {});
  const [outcome] = await Promise.all([rulePass, preparing]);

  let jobs = jobsOf(desk, plan, outcome, options);
  if (model && jobs.length > 0) {
    try {
      const workshop = await open(model);
      const { name, hash } = workshop.identity;
      ending.model = { name, ...(!request.endpoint && { sha256: hash }) };
      const started = performance.now();
      jobs = await recall(jobs, workshop, Math.max(budget, LEAST_RECALL_SECONDS), options.signal);
      const left = budget - (performance.now() - started) / 1000;
      const fresh = jobs.filter((job) => !ledger.done.has(job) && !ledger.failed.has(job));
      if (fresh.length > 0 && left > 0)
        await work(fresh, workshop, left, options).finally(() => workshop.cache.close());
    } catch (error) {
      options.signal?.throwIfAborted();
      if (error instanceof UsageError) throw error;
      ending.fault = error;
    }
  }

  const result = await withSuppressions(outcomeOf(jobs, ledger, ending), desk, options);
  if (model && request.warmCache && !ending.fault) {
    await model.warm().catch((error) => result.problems.push(problemOf(error, false)));
  }
  return result;
}

async function prepare(jobs: Job[], opening: Promise<Workshop>): Promise<void> {
  const workshop = await opening;
  if (await hasNewQuestion(jobs, workshop.cache)) await workshop.model.prepare();
}
