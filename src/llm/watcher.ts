/** Follows a long job, and can stop it. */
export interface Watcher {
  signal?: AbortSignal;
  progress?(message: string, done?: number, total?: number): void;
}
