import { statSync } from 'node:fs';
import { messageOf } from '../../core/errors.ts';
import { type Watcher, sizeText } from '../download.ts';
import type { Demand, Engines, Identity, Limits, Model } from '../engine.ts';
import type { ModelOptions } from '../options.ts';
import { type Source, pin } from '../source.ts';
import { engineVersion } from '../versions.ts';
import { StoredWeights, sha256Of } from '../weights.ts';
import { type Binaries, fetchBinaries, findBinaries, warmBinaries } from './binaries.ts';
import { type Build, type EnginePackage, buildsFor, gpuAllowed } from './builds.ts';
import { capacity, fitWorkers } from './capacity.ts';
import { leaseEngines } from './pool.ts';

/** Memory sets these, and not the model: a context of 8,192 tokens takes 0.6 GB with smollm3-3b. */
const CPU_CONTEXT = 8192;
const GPU_CONTEXT = 16_384;

/** A GGUF file, run by the built-in engine. */
export class LocalModel implements Model {
  readonly name: string;
  readonly file?: string;
  private weights?: Promise<{ path: string; sha256: string; bytes: number; stored?: StoredWeights }>;
  private readonly found = new Map<string, Promise<Binaries | undefined>>();

  constructor(
    private readonly source: Source,
    private readonly options: ModelOptions,
    private readonly watcher: Watcher,
  ) {
    this.name = source.name;
    if ('path' in source) this.file = source.path;
  }

  async identify(): Promise<Identity> {
    const engine = engineVersion();
    return { name: this.name, hash: (await this.locate()).sha256, settings: { engine, temperature: 0 } };
  }

  async limits(): Promise<Limits> {
    const slow = !(gpuAllowed() && buildsFor()[0]?.gpu);
    return { contextTokens: slow ? CPU_CONTEXT : GPU_CONTEXT, slow };
  }

  async prepare(): Promise<void> {
    await (await this.locate()).stored?.find();
    for (const pkg of buildsFor()[0]?.packages ?? []) await this.find(pkg);
  }

  async fetch(): Promise<void> {
    const { stored, bytes } = await this.locate();
    // Nothing is downloaded for a machine that could not run it.
    const [build] = buildsFor() as [Build];
    fitWorkers(capacity(), { modelBytes: bytes, jobs: 1 });
    await stored?.fetch();
    await this.binariesOf(build).catch((error) => {
      if (buildsFor().length === 1) throw error;
    });
  }

  async warm(): Promise<void> {
    await (await this.locate()).stored?.warm();
    for (const pkg of buildsFor()[0]?.packages ?? []) await warmBinaries(pkg, this.options.cache, this.watcher);
  }

  async open(demand: Demand): Promise<Engines> {
    const builds = buildsFor();
    const last = builds.pop() as Build;
    const signal = demand.signal ?? new AbortController().signal;
    for (const build of builds) {
      let lease: Engines | undefined;
      try {
        lease = await this.lease(build, demand);
        await lease.engines[0]?.ready(signal);
        return lease;
      } catch (error) {
        await lease?.release();
        signal.throwIfAborted();
        this.watcher.progress?.(`The GPU could not be used through ${build.gpu}: ${messageOf(error)}`);
      }
    }
    return this.lease(last, demand);
  }

  async check(): Promise<string> {
    const { stored, bytes } = await this.locate();
    const [build] = buildsFor() as [Build];
    const { threads } = fitWorkers(capacity(), { modelBytes: bytes, jobs: 1 });
    const state = (await stored?.find()) ?? 'sound';
    if (state !== 'sound')
      return `${state === 'corrupt' ? 'corrupt; ' : ''}${sizeText(bytes)} to download on first use`;
    const missing = await Promise.all(build.packages.map(async (pkg) => !(await this.find(pkg))));
    if (missing.includes(true)) return 'on the disk; npm fetches the engine on first use';

    const signal = this.watcher.signal ?? new AbortController().signal;
    const { engines, release } = await this.open({ jobs: 1, contextTokens: 256, patienceMs: 60_000, signal });
    await engines[0]?.ready(signal).finally(release);
    return `loads, with ${threads} ${threads === 1 ? 'thread' : 'threads'}`;
  }

  private async lease(build: Build, { jobs, contextTokens, patienceMs, signal }: Demand): Promise<Engines> {
    const { path, sha256, bytes } = await this.locate();
    const { parallel, keepLoadedSeconds: keepSeconds = 0 } = this.options;
    // One GPU gains nothing from a second process. Kept engines must suit the next review too.
    const useful = build.gpu ? 1 : keepSeconds > 0 ? Infinity : jobs;
    const { workers, threads } = fitWorkers(capacity(), { modelBytes: bytes, jobs: useful, parallel });
    const binaries = await this.binariesOf(build);
    const load = { weights: path, gpu: build.gpu, offload: gpuAllowed(), binaries, threads, workers, contextTokens };
    return leaseEngines({ load, sha256, patienceMs, keepSeconds, signal });
  }

  private locate(): NonNullable<LocalModel['weights']> {
    const { source, options, watcher } = this;
    return (this.weights ??= (async () => {
      if ('path' in source) {
        const { path } = source;
        return { path, sha256: await sha256Of(path, watcher.signal), bytes: statSync(path).size };
      }
      const hub = 'hub' in source ? source.hub : await pin(source.address);
      const stored = new StoredWeights(this.name, hub, options, watcher);
      return { path: stored.path, sha256: hub.sha256, bytes: hub.bytes, stored };
    })());
  }

  private find(pkg: EnginePackage): Promise<Binaries | undefined> {
    if (!this.found.has(pkg.name)) this.found.set(pkg.name, findBinaries(pkg, this.options.cache));
    return this.found.get(pkg.name) as Promise<Binaries | undefined>;
  }

  private async binariesOf(build: Build): Promise<Record<string, Binaries>> {
    const all: Record<string, Binaries> = {};
    for (const pkg of build.packages) {
      const binaries = this.find(pkg).then((found) => found ?? fetchBinaries(pkg, this.options.cache, this.watcher));
      this.found.set(pkg.name, binaries);
      all[pkg.name] = await binaries;
    }
    return all;
  }
}
