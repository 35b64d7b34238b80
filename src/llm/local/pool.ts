import { once } from 'node:events';
import type { Engines } from '../engine.ts';
import type { Load } from './messages.ts';
import { EngineProcess } from './process.ts';

export interface LeaseOptions {
  load: Load;
  /** Tells one version of the file from another. */
  sha256: string;
  idleTimeoutMs: number;
  keepSeconds: number;
  signal?: AbortSignal;
}

let kept: { key: string; processes: EngineProcess[]; timer: NodeJS.Timeout } | undefined;
let queue = Promise.resolve();

/** Reviews in one process take turns: side by side they would need the memory twice, and share the same cores. */
export async function leaseEngines({
  load,
  sha256,
  idleTimeoutMs,
  keepSeconds,
  signal,
}: LeaseOptions): Promise<Engines> {
  const earlier = queue;
  let next = (): void => {};
  const released = new Promise<void>((resolve) => (next = resolve));
  queue = earlier.then(() => released);
  if (!signal?.aborted) await Promise.race([earlier, ...(signal ? [once(signal, 'abort')] : [])]);
  if (signal?.aborted) {
    next();
    throw signal.reason;
  }

  const key = JSON.stringify([load, sha256]);
  if (kept?.key !== key) await unloadEngines();
  clearTimeout(kept?.timer);
  const processes =
    kept?.processes ?? Array.from({ length: load.workers }, () => new EngineProcess(load, idleTimeoutMs));
  kept = undefined;
  for (const engine of processes) engine.idleTimeoutMs = idleTimeoutMs;

  return {
    engines: processes,
    async release() {
      const timer = setTimeout(unloadEngines, Math.min(keepSeconds * 1000, 2 ** 31 - 1)).unref();
      kept = { key, processes, timer };
      if (keepSeconds <= 0) await unloadEngines();
      next();
    },
  };
}

/** Stops the engines that were kept loaded. */
export async function unloadEngines(): Promise<void> {
  const { processes = [], timer } = kept ?? {};
  kept = undefined;
  clearTimeout(timer);
  await Promise.all(processes.map((engine) => engine.stop()));
}
