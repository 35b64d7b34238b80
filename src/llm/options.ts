import type { CacheHooks } from './store.ts';

export interface Download {
  name: string;
  bytes: number;
}

/** Finds the program on the PATH, as a shell would. Rejects when it cannot be started. */
export type RunCommand = (
  program: string,
  args: string[],
  options: { cwd: string; signal?: AbortSignal },
) => Promise<{ exitCode: number; stderr: string }>;

/** Which model to use, and how it may be had. */
export interface ModelOptions {
  /**
   * A catalogue name, a GGUF path, an `hf:` address, an endpoint's model, or `none`. When absent: the policy's, then
   * this user's default, then the catalogue's.
   */
  name?: string;
  /** Seconds, counted once the model is on the disk. When absent: the policy's, then 300. */
  budget?: number;
  /** The most tokens, read and written, that one review may spend. When absent: the policy's, then no limit. */
  maxTokens?: number;
  /** An OpenAI-compatible server instead of the built-in engine. Never from a repository's files. */
  endpoint?: string;
  apiKey?: string;
  /** Engine processes, or concurrent requests to an endpoint. By default fitted to cores and memory. */
  parallel?: number;
  /** Asked before a model is downloaded. When absent the answer is yes. */
  mayDownload?(download: Download): Promise<boolean>;
  cache?: CacheHooks;
  /** Starts npm, to fetch the engine. By default it is a plain child process. */
  runCommand?: RunCommand;
  /** For a long-lived process: the engine stays loaded for this many seconds after a review. */
  keepLoadedSeconds?: number;
}
