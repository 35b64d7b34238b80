import { LRUCache } from 'lru-cache';
import { HttpRefusal } from './refusal.ts';

export const MOST_WAITING = 64;
const KEPT = { max: 200, maxSize: 16 << 20 };

/** Does one job at a time. Requests with the same key share a job, and its result for as long as that is kept. */
export class Queue<Result extends object> {
  private readonly waiting = new Map<string, Promise<Result>>();
  private readonly kept = new LRUCache<string, Result>({
    ...KEPT,
    sizeCalculation: (result) => JSON.stringify(result).length,
  });
  private last: Promise<unknown> = Promise.resolve();

  /** `isReusable` says whether the same job would give this result again. */
  constructor(
    private readonly signal: AbortSignal,
    private readonly isReusable: (result: Result) => boolean,
  ) {}

  async run(key: string, job: () => Promise<Result>): Promise<Result> {
    return this.kept.get(key) ?? this.waiting.get(key) ?? this.add(key, job);
  }

  private add(key: string, job: () => Promise<Result>): Promise<Result> {
    if (this.waiting.size >= MOST_WAITING) {
      const message = `The queue is full: ${MOST_WAITING} requests are waiting.`;
      throw new HttpRefusal(429, message, 'Send it again in a moment.', { 'Retry-After': '1' });
    }
    const done = this.last.then(async () => {
      try {
        this.signal.throwIfAborted();
        const result = await job();
        if (this.isReusable(result)) this.kept.set(key, result);
        return result;
      } finally {
        this.waiting.delete(key);
      }
    });
    this.waiting.set(key, done);
    this.last = done.catch(() => {});
    return done;
  }
}
