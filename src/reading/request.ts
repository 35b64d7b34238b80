import type { ModelOptions } from '../llm/options.ts';

export type { Download } from '../llm/options.ts';
export type { CacheEntry, CacheHooks } from '../llm/store.ts';

/** What a front end asks of the model stage. Importing this file loads nothing. */
export interface ModelRequest extends ModelOptions {
  /** Anything that the model should have read and did not makes the review incomplete. */
  required?: boolean;
  /** Leave the model and the engine in `cache` even when there is nothing to ask. */
  warmCache?: boolean;
  /** False for a front end that shows no summary. */
  summary?: boolean;
}
