import type { Usage } from '../core/answer.ts';
import { ReviewError } from '../core/errors.ts';
import { AnswerCache, type Question, type Answered, askEngine, cacheKeyOf } from '../llm/answers.ts';
import type { Engine, Engines, ModelIdentity, Limits, Model } from '../llm/engine.ts';
import { anySignal } from '../llm/http.ts';
import type { Policy } from '../policy/types.ts';
import type { ModelRequest } from './request.ts';
import { type AskOptions, budgetOf } from './setting.ts';
import { TokenLimit, TokensSpent } from './token-limit.ts';

/** Gives what `read` makes of the response. `read` throws for one that is of no use. */
export type Ask = <T>(question: Question, read: (response: Answered) => T) => Promise<T>;

export type Task = (ask: Ask) => Promise<void>;

class BudgetSpent extends ReviewError {
  constructor(budget: number) {
    super(`The model's budget of ${budget} s ran out.`, 'Raise the budget.');
  }
}

/** An engine that fails this often in a row is not going to recover. */
const FAILURES_IN_A_ROW = 3;
/** Cached answers are still read when the budget is zero. */
const LEAST_RECALL_SECONDS = 5;
/** Enough for a unit on a CPU. More would only take memory. */
const SLOW_CONTEXT_TOKENS = 5120;

const NOT_CACHED = new Error('not cached');

/** One model at work on one review, within its limits on time and tokens. */
export class Session {
  /** A task that is neither done nor failed was not reached. */
  readonly done = new Set<Task>();
  readonly failed = new Map<Task, unknown>();
  readonly usage: Usage = { prompt_tokens: 0, output_tokens: 0 };
  /** The limit that left tasks unreached. */
  spent?: BudgetSpent | TokensSpent;
  private secondsLeft: number;
  private readonly tokens: TokenLimit;
  private readonly inFlight = new Map<string, Promise<Answered>>();

  private constructor(
    readonly model: Model,
    readonly identity: ModelIdentity,
    readonly limits: Limits,
    readonly cache: AnswerCache,
    private readonly budget: number,
    maxTokens: number | undefined,
    private readonly options: AskOptions,
  ) {
    this.secondsLeft = budget;
    this.tokens = new TokenLimit(this.usage, maxTokens);
  }

  /** Downloads and loads nothing. */
  static async open(
    model: Model,
    request: ModelRequest,
    policy: Pick<Policy, 'model'>,
    options: AskOptions,
  ): Promise<Session> {
    const identity = await model.identify();
    const cache = await AnswerCache.open(identity, request.cache);
    const maxTokens = request.maxTokens ?? policy.model.maxTokens;
    return new Session(model, identity, await model.limits(), cache, budgetOf(request, policy), maxTokens, options);
  }

  /** Whether the model will surely be needed: the task has a question that is new. */
  async needsModel(task: Task): Promise<boolean> {
    return task(this.recall).then(
      () => false,
      (error) => error === NOT_CACHED,
    );
  }

  /** Charges work without the model to the budget. It may take half, so that a huge change leaves the model time. */
  async prepare<T>(work: (isLate: () => boolean) => Promise<T>): Promise<T> {
    const started = performance.now();
    const deadline = started + Math.max(this.secondsLeft, LEAST_RECALL_SECONDS) * 500;
    const result = await work(() => {
      this.options.signal?.throwIfAborted();
      const late = performance.now() > deadline;
      if (late) this.spent ??= new BudgetSpent(this.budget);
      return late;
    });
    this.secondsLeft -= (performance.now() - started) / 1000;
    return result;
  }

  /** Runs the tasks from the first, on the cache and then on the model. Throws when no engine could go on. */
  async run(tasks: Task[], activity = `Asking ${this.identity.name}`, isEnough = (): boolean => false): Promise<void> {
    await this.prepare(async (isLate) => {
      for (const task of tasks) {
        if (isEnough() || isLate()) return;
        await task(this.recall).then(
          () => this.done.add(task),
          (error) => error === NOT_CACHED || this.failed.set(task, error),
        );
      }
    });
    const fresh = tasks.filter((task) => !this.done.has(task) && !this.failed.has(task));
    if (fresh.length === 0 || isEnough()) return;
    try {
      await this.withEngines(fresh.length, (engines, signal) => this.work(fresh, engines, signal, activity, isEnough));
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error;
      this.spent = error;
    }
  }

  /** Runs one task to its end, or throws what stopped it. Then it saves the cache. */
  async finish<T>(task: (ask: Ask) => Promise<T>, activity?: string): Promise<T> {
    let result: T | undefined;
    const keeping: Task = async (ask) => void (result = await task(ask));
    await this.run([keeping], activity).finally(() => this.cache.close());
    if (!this.done.has(keeping)) throw this.failed.get(keeping) ?? this.spent;
    return result as T;
  }

  /** Asks the model itself, whatever the cache holds. */
  askAfresh(question: Question): Promise<Answered> {
    return this.withEngines(1, ([engine], signal) => this.evaluate(engine as Engine, question, signal));
  }

  private readonly recall: Ask = async (question, read) => {
    const response = this.cache.get(question);
    if (!response) throw NOT_CACHED;
    return read(response);
  };

  private async work(
    tasks: Task[],
    engines: Engine[],
    signal: AbortSignal,
    activity: string,
    isEnough: () => boolean,
  ): Promise<void> {
    let [next, finished] = [0, 0];
    const report = (): void =>
      this.options.onProgress?.({ stage: 'model', message: activity, done: finished, total: tasks.length });
    const serve = async (engine: Engine): Promise<void> => {
      for (let failures = 0; next < tasks.length; finished++, report()) {
        await engine.ready(signal);
        const task = isEnough() ? undefined : tasks[next++];
        if (!task) return;
        try {
          await task((question, read) => this.ask(engine, question, read, signal));
          this.done.add(task);
          failures = 0;
        } catch (error) {
          signal.throwIfAborted();
          // A smaller task may still fit.
          if (error instanceof TokensSpent) {
            this.spent = error;
            continue;
          }
          this.failed.set(task, error);
          // Any other error is about this one question.
          if (error instanceof ReviewError && ++failures === FAILURES_IN_A_ROW) throw error;
        }
      }
    };
    report();
    const stopped = (await Promise.allSettled(engines.map(serve))).find((end) => end.status === 'rejected');
    if (stopped && (next < tasks.length || signal.aborted)) throw stopped.reason;
  }

  private async ask<T>(
    engine: Engine,
    question: Question,
    read: (response: Answered) => T,
    signal: AbortSignal,
  ): Promise<T> {
    signal.throwIfAborted();
    const remembered = this.cache.get(question);
    if (remembered) return read(remembered);
    // Tasks side by side can have the same question, such as the examples of a rule.
    const key = JSON.stringify(cacheKeyOf(question));
    const pending = this.inFlight.get(key) ?? this.evaluate(engine, question, signal);
    this.inFlight.set(key, pending);
    const response = await pending.finally(() => this.inFlight.delete(key));
    // A server may do better next time. The built-in engine would only spend the time again.
    if (this.identity.settings.engine === 'endpoint') read(response);
    this.cache.set(question, response);
    return read(response);
  }

  private evaluate(engine: Engine, question: Question, signal: AbortSignal): Promise<Answered> {
    return this.tokens.spend(question, (sent) => askEngine(engine, this.identity, sent, this.usage, signal));
  }

  /** Opens engines for `use`, with a signal that aborts when the budget ends. Downloading does not count. */
  private async withEngines<T>(jobs: number, use: (engines: Engine[], signal: AbortSignal) => Promise<T>): Promise<T> {
    const { model, budget, limits } = this;
    if (this.secondsLeft <= 0) throw new BudgetSpent(budget);
    await model.fetch();
    const started = performance.now();
    const timeout = new AbortController();
    const timer = setTimeout(
      () => timeout.abort(new BudgetSpent(budget)),
      Math.min(this.secondsLeft * 1000, 2 ** 31 - 1),
    );
    const signal = anySignal(timeout.signal, this.options.signal);
    let lease: Engines | undefined;
    try {
      const idleTimeoutMs = 1000 * Math.min(60, Math.max(10, budget / 4));
      const contextTokens = Math.min(limits.contextTokens, limits.slow ? SLOW_CONTEXT_TOKENS : Infinity);
      lease = await model.open({ jobs, contextTokens, idleTimeoutMs, signal });
      return await use(lease.engines, signal);
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      this.secondsLeft = timeout.signal.aborted ? 0 : this.secondsLeft - (performance.now() - started) / 1000;
      await lease?.release();
    }
  }
}
