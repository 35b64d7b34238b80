import type { Change } from '../change/types.ts';
import { UsageError } from '../core/errors.ts';
import { problemOf } from '../core/gap.ts';
import type { RuleOutcome } from '../engine/outcome.ts';
import type { Model } from '../llm/engine.ts';
import type { Policy } from '../policy/types.ts';
import { knownResult, resultOf, takeExam } from './exam.ts';
import { type Job, type ReviewContext, contextOf, emptyResult } from './job.ts';
import { type Attempt, type RunState, type ModelOutcome, outcomeOf } from './outcome.ts';
import { type PossibleWork, possibleWorkOf, questionJobs, readingJobs } from './plan.ts';
import type { ModelRequest } from './request.ts';
import { Session } from './session.ts';
import { type AskOptions, budgetOf, modelFor, refuseIfTouched } from './setting.ts';
import { summaryJob } from './summary.ts';
import { withSuppressions } from './suppress.ts';

export { MODEL_RULES } from './kinds.ts';
export type { ModelOutcome } from './outcome.ts';
export { type AskOptions, modelFor } from './setting.ts';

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
  const context = contextOf(change, policy);
  const possible = model ? possibleWorkOf(context, request, options) : { summary: false, selections: [] };
  const runState: RunState = { model: model && { name: model.name }, required: request.required ?? false };

  let opening: Promise<Start> | undefined;
  const open = (chosen: Model): Promise<Start> => (opening ??= start(chosen, context, possible, request, options));
  // A failure here comes again below, where it is reported.
  const preparing = model && possible.summary && budgetOf(request, policy) > 0 && prepare(open(model)).catch(() => {});
  const [rules] = await Promise.all([rulePass, preparing]);

  const attempts = questionJobs(context, rules, true, options).map(attemptOf);
  if (model && (possible.summary || possible.selections.length > 0 || rules.suspicions.length > 0)) {
    try {
      const { session, summary } = await open(model);
      const { name, hash, notice } = session.identity;
      runState.session = session;
      runState.model = { name, ...(!request.endpoint && { sha256: hash }), ...(notice && { note: notice }) };
      const work = { context, session, summary, possible, rules, request, options };
      await runJobs(work, attempts, runState).finally(() => session.cache.close());
    } catch (error) {
      options.signal?.throwIfAborted();
      if (error instanceof UsageError) throw error;
      runState.fault = error;
    }
  }

  const result = await withSuppressions(outcomeOf(attempts, runState), context, options);
  if (model && request.warmCache && !runState.fault) {
    await model.warm().catch((error) => result.problems.push(problemOf(error, false)));
  }
  return result;
}

interface Start {
  session: Session;
  summary?: Job;
}

async function start(
  model: Model,
  context: ReviewContext,
  possible: PossibleWork,
  request: ModelRequest,
  options: AskOptions,
): Promise<Start> {
  refuseIfTouched(model, context.change, options.folder);
  const session = await Session.open(model, request, context.policy, options);
  return { session, summary: possible.summary ? await summaryJob(context, session.limits.slow) : undefined };
}

async function prepare(opening: Promise<Start>): Promise<void> {
  const { session, summary } = await opening;
  if (summary && (await session.needsModel(attemptOf(summary).task))) await session.model.prepare();
}

function attemptOf(job: Job): Attempt {
  const attempt: Attempt = {
    job,
    result: emptyResult(),
    task: (ask) => job.run(ask, (attempt.result = emptyResult())),
  };
  return attempt;
}

interface Work extends Start {
  context: ReviewContext;
  possible: PossibleWork;
  rules: RuleOutcome;
  request: ModelRequest;
  options: AskOptions;
}

/** `attempts` comes with the team's questions. Adds the summary, and the other jobs if the model is fit for them. */
async function runJobs(work: Work, attempts: Attempt[], runState: RunState): Promise<void> {
  const { context, session, possible, rules, options } = work;
  const add = (jobs: Job[]): Attempt[] => {
    const added = jobs.map(attemptOf);
    attempts.push(...added);
    return added;
  };
  const run = (some: Attempt[]): Promise<void> => session.run(some.map(({ task }) => task));
  const asked = [...attempts];
  const summary = work.summary ? [work.summary] : [];
  const suspicions = questionJobs(context, rules, false, options);
  const wanted = suspicions.length > 0 || possible.selections.length > 0;
  const exam = wanted && context.policy.model.findFaults !== true ? knownResult(session) : undefined;
  if (exam?.state === 'failed') {
    runState.exam = exam;
    return run([...asked, ...add(summary)]);
  }

  const { jobs, summarising, unplanned } = await readingJobs(context, session, possible.selections, rules);
  if (suspicions.length + jobs.length + unplanned.length > 0) runState.exam = exam;
  if (runState.exam?.state === 'unfinished') {
    const forAny = [...asked, ...add(summary)];
    const forFit = add([...suspicions, ...jobs]);
    add(unplanned);
    await run(forAny);
    runState.exam = resultOf(await takeExam(session));
    if (runState.exam.state === 'failed') attempts.length = forAny.length;
    if (runState.exam.state === 'passed') await run(forFit);
    return;
  }

  add(unplanned);
  if (!summarising || !(await savesRequest(work, summarising))) {
    return run([...asked, ...add([...summary, ...suspicions, ...jobs])]);
  }
  await run([...asked, ...add([...suspicions, summarising])]);
  if (!attempts.some(({ result }) => result.summary)) await run(add(summary));
}

/** An endpoint that reads the whole change at once also summarises it, unless an earlier run asked the two apart. */
async function savesRequest({ session, summary, request, options }: Work, summarising: Job): Promise<boolean> {
  if (!summary || !request.endpoint || options.share) return false;
  const isNew = (job: Job): Promise<boolean> => session.needsModel(attemptOf(job).task);
  return (await isNew(summary)) || !(await isNew(summarising));
}
