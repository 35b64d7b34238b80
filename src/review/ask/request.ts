/** A folder that is worth keeping from one CI run to the next. */
export interface CacheEntry {
  kind: 'model' | 'engine' | 'answers';
  folder: string;
  /**
   * For a model or an engine it names the content, which never changes. Answers grow, so theirs is a prefix: restore
   * the newest entry that starts with it, and save under a longer key of your own.
   */
  key: string;
}

/** Called only when the folder is needed. What comes back is checked before use. Neither call may throw. */
export interface CacheHooks {
  restore(entry: CacheEntry): Promise<void>;
  /** Called only when the folder holds something new, and before the review returns. */
  save(entry: CacheEntry): Promise<void>;
}

export interface Download {
  name: string;
  /** Unknown for an `hf:` address. */
  bytes?: number;
}

/** What a front end asks of the model stage. Importing this file loads nothing. */
export interface ModelRequest {
  /**
   * A catalogue name, a GGUF path, an `hf:` address, an endpoint's model, or `none`. When absent: the policy's, then
   * this user's default, then the catalogue's.
   */
  name?: string;
  /** Seconds. When absent: the policy's, then 300. */
  budget?: number;
  /** An OpenAI-compatible server instead of the built-in engine. Never from a repository's files. */
  endpoint?: string;
  apiKey?: string;
  /** Engine processes, or concurrent requests to an endpoint. By default fitted to cores and memory. */
  parallel?: number;
  /** Anything that the model should have read and did not makes the review incomplete. */
  required?: boolean;
  /** Asked before a model is downloaded. When absent the answer is yes. */
  mayDownload?(download: Download): Promise<boolean>;
  cache?: CacheHooks;
  /** Leave the model and the engine in `cache` even when there is nothing to ask. */
  warmCache?: boolean;
  /** For a long-lived process: the engine stays loaded for this many seconds after a review. */
  keepLoadedSeconds?: number;
}
