import type { Change } from '../change/types.ts';
import { type Problem, problemOf } from '../core/gap.ts';
import type { RuleOutcome } from '../engine/outcome.ts';
import type { Policy } from '../policy/types.ts';
import { knownResult } from './exam.ts';
import { type Job, contextOf } from './job.ts';
import { possibleWorkOf, questionJobs, readingJobs } from './plan.ts';
import type { ModelRequest } from './request.ts';
import { Session } from './session.ts';
import { type AskOptions, budgetOf, modelFor, refuseIfTouched } from './setting.ts';
import { summaryJob } from './summary.ts';

export interface ModelPlan {
  name: string;
  /** Such as "loads, with 2 threads". Absent when there is a problem. */
  health?: string;
  problem?: Problem;
  budget: number;
  /** Whether it would say what the change does. */
  summary: boolean;
  /** Absent where the policy decides whether it looks for faults. */
  exam?: 'passed' | 'failed' | 'unfinished';
  /** In the order that the budget would reach them. */
  places: { file: string; line: number; questions: string[]; blocking: boolean }[];
}

/** What the model would be asked, and whether it could answer. Nothing is downloaded. Undefined for `none`. */
export async function planModel(
  change: Change,
  policy: Policy,
  rules: RuleOutcome,
  request: ModelRequest,
  options: AskOptions = {},
): Promise<ModelPlan | undefined> {
  const model = modelFor(request, policy, options);
  if (!model) return undefined;
  const context = contextOf(change, policy);
  const possible = possibleWorkOf(context, request, options);
  const places = placesOf(questionJobs(context, rules, true, options));
  const plan: ModelPlan = { name: model.name, budget: budgetOf(request, policy), summary: false, places };
  try {
    refuseIfTouched(model, change, options.folder);
    const session = await Session.open(model, request, policy, options);
    plan.name = session.identity.name;
    plan.summary = possible.summary && (await summaryJob(context, session.limits.slow)) !== undefined;
    plan.exam = policy.model.findFaults === undefined ? knownResult(session).state : undefined;
    if (plan.exam !== 'failed') {
      const { jobs } = await readingJobs(context, session, possible.selections, rules);
      plan.places = [...places, ...placesOf([...questionJobs(context, rules, false, options), ...jobs])];
    }
    return { ...plan, health: await model.check() };
  } catch (error) {
    options.signal?.throwIfAborted();
    return { ...plan, problem: problemOf(error, request.required ?? false) };
  }
}

function placesOf(jobs: Job[]): ModelPlan['places'] {
  return jobs.flatMap(({ places, question, blocking }) =>
    places.map(({ file, line }) => ({ file: file.path, line, questions: [question], blocking: Boolean(blocking) })),
  );
}
