import { ReviewError } from '../core/errors.ts';
import type { Engine, Engines, Model } from '../llm/engine.ts';
import { either } from '../llm/http.ts';
import type { AskOptions } from './setting.ts';

const CONTEXT_TOKENS = 3072;

/** Lends out engines, with a signal that ends when the budget does. The budget starts once the model is on the disk. */
export async function withEngines<T>(
  model: Model,
  { budget, jobs }: { budget: number; jobs: number },
  options: AskOptions,
  use: (engines: Engine[], signal: AbortSignal) => Promise<T>,
): Promise<T> {
  await model.fetch();
  const wall = new AbortController();
  const timer = setTimeout(() => wall.abort(new BudgetSpent(budget)), Math.min(budget * 1000, 2 ** 31 - 1));
  const signal = either(wall.signal, options.signal);
  let lease: Engines | undefined;
  try {
    const patienceMs = 1000 * Math.min(60, Math.max(10, budget / 4));
    lease = await model.open({ jobs, contextTokens: CONTEXT_TOKENS, patienceMs, signal });
    return await use(lease.engines, signal);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
    await lease?.release();
  }
}

export class BudgetSpent extends ReviewError {
  constructor(budget: number) {
    super(`The model's budget of ${budget} s ran out.`, 'Raise the budget.');
  }
}
