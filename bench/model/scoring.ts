import { AnswerCache, type Question, evaluate } from '../../src/llm/answers.ts';
import type { Engine } from '../../src/llm/engine.ts';
import { openModel } from '../../src/llm/open.ts';
import type { ModelOptions } from '../../src/llm/options.ts';

/** The log-odds of Yes for each question. Answers are cached as a review's are, so a rerun is free. */
export async function logOdds(options: ModelOptions, questions: Question[]): Promise<number[]> {
  const model = openModel(options, {});
  await model.fetch();
  const identity = await model.identify();
  const cache = await AnswerCache.open(identity);
  const { engines, release } = await model.open({ jobs: 1, contextTokens: 3072, patienceMs: 600_000 });
  const usage = { prompt_tokens: 0, output_tokens: 0 };
  const { signal } = new AbortController();
  const scores: number[] = [];
  for (const question of questions) {
    const answer = cache.get(question) ?? (await evaluate(engines[0] as Engine, identity, question, usage, signal));
    cache.set(question, answer);
    const clamped = Math.min(0.9999, Math.max(0.0001, answer.probability));
    scores.push(Math.log(clamped / (1 - clamped)));
    if (scores.length % 25 === 0) console.error(`${scores.length}/${questions.length}, ${usage.prompt_tokens} tokens`);
  }
  await release();
  console.log(identity.name, identity.hash);
  return scores;
}

/** The share of pairs in which the fault has the higher score. One half is chance. */
export function auc(pairs: [fault: number, harmless: number][]): string {
  return (pairs.reduce((sum, [bad, good]) => sum + (Math.sign(bad - good) + 1) / 2, 0) / pairs.length).toFixed(2);
}
