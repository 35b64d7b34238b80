import type { Change } from '../change/types.ts';
import { type Problem, problemOf } from '../core/gap.ts';
import type { RuleOutcome } from '../engine/outcome.ts';
import type { Policy } from '../policy/types.ts';
import { NO_OUTCOME, deskOf, jobsOf } from './jobs.ts';
import { type Plan, planChange } from './plan.ts';
import type { ModelRequest } from './request.ts';
import { type AskOptions, budgetOf, modelFor, refuseIfTouched } from './setting.ts';

export interface ModelPlan extends Pick<Plan, 'kind' | 'passedOver'> {
  name: string;
  /** Such as "loads, with 2 threads". Absent when there is a problem. */
  health?: string;
  problem?: Problem;
  budget: number;
  /** In the order that the budget would reach them. */
  places: { file: string; line: number; questions: string[]; blocking: boolean }[];
}

/** What the model would be asked, and whether it could answer. Nothing is downloaded. Undefined for `none`. */
export async function planModel(
  change: Change,
  policy: Policy,
  outcome: RuleOutcome | undefined,
  request: ModelRequest,
  options: AskOptions = {},
): Promise<ModelPlan | undefined> {
  const model = modelFor(request, policy, options);
  if (!model) return undefined;
  const plan = planChange(change, policy, options.share);
  const places = jobsOf(deskOf(change, policy), plan, outcome ?? NO_OUTCOME, options).map(
    ({ file, line, questions, blocking }) => ({ file: file.path, line, questions, blocking: blocking !== undefined }),
  );
  const { kind, passedOver } = plan;
  const planned = { name: model.name, budget: budgetOf(request, policy), kind, places, passedOver };
  try {
    refuseIfTouched(model, change, options.folder);
    return { ...planned, health: await model.check() };
  } catch (error) {
    options.signal?.throwIfAborted();
    return { ...planned, problem: problemOf(error, request.required ?? false) };
  }
}
