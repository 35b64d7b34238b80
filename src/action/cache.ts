import { randomUUID } from 'node:crypto';
import { context } from '@actions/github';
import { messageOf } from '../core/errors.ts';
import type { CacheEntry, CacheHooks } from '../llm/store.ts';
import type { Shard } from '../review/request.ts';
import { runsOnDefaultBranch } from './event.ts';
import { annotate } from './log.ts';

type Client = typeof import('@actions/cache');

/** GitHub's cache. Saves happen during the review and not in a post step, so a failing gate loses nothing. */
export class ActionCache implements CacheHooks {
  /** No cache had the model, so this run downloaded it, and could not save it. */
  missedModel = false;

  constructor(private readonly shard?: Shard) {}

  async has(entry: CacheEntry): Promise<boolean> {
    return !!(await use((cache) => cache.restoreCache([entry.folder], this.keyOf(entry), [], { lookupOnly: true })));
  }

  async restore(entry: CacheEntry): Promise<void> {
    const key = this.keyOf(entry);
    await use((cache) => cache.restoreCache([entry.folder], key, entry.kind === 'answers' ? [key] : []));
  }

  async save(entry: CacheEntry): Promise<void> {
    if (entry.kind !== 'answers' && !runsOnDefaultBranch()) {
      // Any other branch's copy would serve that branch alone, and push the repository's other caches out.
      if (entry.kind === 'model') await use(async () => (this.missedModel = true));
      return;
    }
    // A merge queue's branch is gone in minutes, and nothing else could read its cache.
    if (context.eventName === 'merge_group') return;
    // An entry never changes, so each run's answers need a key of their own.
    const key = this.keyOf(entry) + (entry.kind === 'answers' ? randomUUID() : '');
    await use((cache) => cache.saveCache([entry.folder], key));
  }

  private keyOf({ kind, key }: CacheEntry): string {
    const { index = 1, count = 1 } = this.shard ?? {};
    return kind === 'answers' ? `${key}-${index}-of-${count}-` : key;
  }
}

/** The library is large, and a run with nothing to ask never loads it. */
async function use<T>(call: (cache: Client) => Promise<T>): Promise<T | undefined> {
  try {
    const cache = await import('@actions/cache');
    return cache.isFeatureAvailable() ? await call(cache) : undefined;
  } catch (error) {
    annotate('warning', `The Actions cache could not be used: ${messageOf(error)}`);
    return undefined;
  }
}
