import type { Answer } from '../core/answer.ts';
import { evaluate, questionOf } from '../llm/answers.ts';
import { CATALOGUE } from '../llm/catalogue.ts';
import type { Engine } from '../llm/engine.ts';
import { withEngines } from './budget.ts';
import type { ModelRequest } from './request.ts';
import { type AskOptions, budgetOf, requiredModel } from './setting.ts';

export interface SecondAnswer {
  answer: Answer;
  /** The same weights gave both. */
  sameModel: boolean;
  /** It is on the same side of one half, or for written text, the same text. */
  holds: boolean;
}

/** Puts a recorded question again, past the cache. A report is data, so it can choose a model only from the catalogue. */
export async function askAgain(first: Answer, request: ModelRequest, options: AskOptions = {}): Promise<SecondAnswer> {
  const policy = { model: { name: CATALOGUE.find(({ sha256 }) => sha256 === first.model_hash)?.name } };
  const model = requiredModel(request, policy, options);
  const identity = await model.identify();
  const usage = { prompt_tokens: 0, output_tokens: 0 };
  const answer = await withEngines(model, { budget: budgetOf(request, policy), jobs: 1 }, options, ([engine], signal) =>
    evaluate(engine as Engine, identity, questionOf(first), usage, signal),
  );
  const holds = first.format ? answer.text === first.text : answer.probability > 0.5 === first.probability > 0.5;
  return { answer, sameModel: identity.hash === first.model_hash, holds };
}
