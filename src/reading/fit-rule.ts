import { memo } from '../core/memo.ts';
import { runExample } from '../engine/examples.ts';
import type { Policy, Rule } from '../policy/types.ts';
import { changeOf, contextOf } from './job.ts';
import type { ModelRequest } from './request.ts';
import { type Ask, Session } from './session.ts';
import { type AskOptions, modelFor } from './setting.ts';
import { type Fit, fitThreshold } from './threshold.ts';
import { answerOf } from './verdict.ts';

type AskedExample = Awaited<ReturnType<typeof runExample>>;

/** The examples in which the rule asks its question. Undefined unless there are both bad and good ones. */
export const askedExamples = memo(async (rule: Rule): Promise<Record<'bad' | 'good', AskedExample[]> | undefined> => {
  const asked = { bad: [] as AskedExample[], good: [] as AskedExample[] };
  for (const kind of ['bad', 'good'] as const) {
    for (const example of rule.ask ? (rule.examples?.[kind] ?? []) : []) {
      const run = await runExample(rule, example);
      if (run.outcome.suspicions.length > 0) asked[kind].push(run);
    }
  }
  return asked.bad.length > 0 && asked.good.length > 0 ? asked : undefined;
});

/** The probability of yes for each example. Of several questions in one example, the surest yes counts. */
export async function answerExamples(examples: AskedExample[], policy: Policy, ask: Ask): Promise<number[]> {
  const probabilities: number[] = [];
  for (const { file, outcome } of examples) {
    const context = contextOf(changeOf(file), policy);
    let surest = 0;
    for (const suspicion of outcome.suspicions) {
      surest = Math.max(surest, (await answerOf(context, file, suspicion, ask)).probability);
    }
    probabilities.push(surest);
  }
  return probabilities;
}

/** Undefined for a rule that has no examples to fit on. */
export async function fitRule(rule: Rule, policy: Policy, ask: Ask): Promise<Fit | undefined> {
  const examples = await askedExamples(rule);
  if (!examples) return undefined;
  return fitThreshold(
    await answerExamples(examples.bad, policy, ask),
    await answerExamples(examples.good, policy, ask),
  );
}

/** As `fitRule`, outside a review. Undefined for the model `none` too. A later review finds the answers in the cache. */
export async function fitWithModel(
  rule: Rule,
  policy: Policy,
  request: ModelRequest,
  options: AskOptions,
): Promise<(Fit & { model: string }) | undefined> {
  const model = modelFor(request, policy, options);
  if (!model) return undefined;
  const session = await Session.open(model, request, policy, options);
  const fit = await session.finish((ask) => fitRule(rule, policy, ask));
  return fit && { ...fit, model: session.identity.name };
}
