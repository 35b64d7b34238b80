import type { Engines } from '../engine.ts';
import type { Load } from './messages.ts';
import { EngineProcess } from './process.ts';

export interface Lease {
  load: Load;
  /** Tells one version of the file from another. */
  sha256: string;
  workers: number;
  patienceMs: number;
  keepSeconds: number;
}

let kept: { key: string; processes: EngineProcess[]; timer: NodeJS.Timeout } | undefined;
let queue = Promise.resolve();

/** Reviews in one process take turns: side by side they would need the memory twice, and share the same cores. */
export async function leaseEngines({ load, sha256, workers, patienceMs, keepSeconds }: Lease): Promise<Engines> {
  const earlier = queue;
  let next = (): void => {};
  queue = new Promise((resolve) => (next = resolve));
  await earlier;

  const key = JSON.stringify([load, sha256, workers]);
  if (kept?.key !== key) await unloadEngines();
  clearTimeout(kept?.timer);
  const processes = kept?.processes ?? Array.from({ length: workers }, () => new EngineProcess(load, patienceMs));
  kept = undefined;
  for (const engine of processes) engine.patienceMs = patienceMs;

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
