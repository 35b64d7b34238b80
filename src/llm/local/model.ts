import { statSync } from 'node:fs';
import { messageOf } from '../../core/errors.ts';
import { DEFAULT_MODEL, type HubFile, downloadBytes } from '../catalogue.ts';
import { chooseDefault } from '../default-model.ts';
import { sizeText } from '../download.ts';
import type { Watcher } from '../watcher.ts';
import type { EngineOptions, Engines, ModelIdentity, Limits, Model } from '../engine.ts';
import type { ModelOptions } from '../options.ts';
import { type WeightsSource, pin } from '../source.ts';
import { engineVersion } from '../versions.ts';
import { StoredWeights, sha256Of } from '../weights.ts';
import { type Binaries, fetchBinaries, findBinaries, warmBinaries } from './binaries.ts';
import { type Build, type EnginePackage, buildsFor, gpuAllowed } from './builds.ts';
import { capacity, fitWorkers } from './capacity.ts';
import { leaseEngines } from './pool.ts';

/** Memory sets these, and not the model: a context of 8,192 tokens takes 0.6 GB with smollm3-3b. */
const CPU_CONTEXT = 8192;
const GPU_CONTEXT = 16_384;

interface Weights {
  name: string;
  path: string;
  sha256: string;
  bytes: number;
  /** Absent for a file that the user named. */
  stored?: StoredWeights;
  notice?: string;
}

/** A GGUF file, run by the built-in engine. Without a source it is the default model, or its fallback. */
export class LocalModel implements Model {
  readonly name: string;
  readonly file?: string;
  private weights?: Promise<Weights>;
  private readonly found = new Map<string, Promise<Binaries | undefined>>();

  constructor(
    private readonly source: WeightsSource | undefined,
    private readonly options: ModelOptions,
    private readonly watcher: Watcher,
  ) {
    this.name = source?.name ?? DEFAULT_MODEL;
    if (source && 'path' in source) this.file = source.path;
  }

  async identify(): Promise<ModelIdentity> {
    const { name, sha256, notice } = await this.locate();
    return { name, hash: sha256, settings: { engine: engineVersion(), temperature: 0 }, ...(notice && { notice }) };
  }

  async limits(): Promise<Limits> {
    // Vulkan is installed on most desktops, whose integrated GPU is little faster than the CPU.
    const slow = !(gpuAllowed() && buildsFor().some(({ gpu }) => gpu === 'cuda' || gpu === 'metal'));
    return { contextTokens: slow ? CPU_CONTEXT : GPU_CONTEXT, slow };
  }

  async prepare(): Promise<void> {
    await (await this.locate()).stored?.find();
    for (const pkg of buildsFor()[0]?.packages ?? []) await this.find(pkg);
  }

  async fetch(): Promise<void> {
    const { stored, bytes, notice } = await this.locate();
    // Nothing is downloaded for a machine that could not run it.
    const [build] = buildsFor() as [Build];
    fitWorkers(capacity(), { modelBytes: bytes, jobs: 1 });
    if (notice && (await stored?.find()) !== 'intact') this.watcher.progress?.(notice);
    await stored?.fetch();
    await this.binariesOf(build).catch((error) => {
      if (buildsFor().length === 1) throw error;
    });
  }

  /** Also stores the engine's other builds, so that a copy of the store works on a machine without this one's GPU. */
  async fetchForOffline(builds = buildsFor()): Promise<void> {
    await this.fetch();
    const [cpu, ...gpus] = builds.toReversed() as [Build, ...Build[]];
    await this.binariesOf(cpu);
    for (const build of gpus) await this.binariesOf(build).catch((error) => this.reportGpuFailure(build, error));
  }

  async warm(): Promise<void> {
    await (await this.locate()).stored?.warm();
    for (const pkg of buildsFor()[0]?.packages ?? []) await warmBinaries(pkg, this.options, this.watcher);
  }

  async open(engineOptions: EngineOptions): Promise<Engines> {
    const builds = buildsFor();
    const last = builds.pop() as Build;
    const signal = engineOptions.signal ?? new AbortController().signal;
    for (const build of builds) {
      let lease: Engines | undefined;
      try {
        lease = await this.lease(build, engineOptions);
        await lease.engines[0]?.ready(signal);
        return lease;
      } catch (error) {
        await lease?.release();
        signal.throwIfAborted();
        this.reportGpuFailure(build, error);
      }
    }
    return this.lease(last, engineOptions);
  }

  async check(): Promise<string> {
    const [state, { notice }] = [await this.state(), await this.locate()];
    return notice ? `${state}. ${notice.replace(/\.$/, '')}` : state;
  }

  private async state(): Promise<string> {
    const { stored, bytes } = await this.locate();
    const [build] = buildsFor() as [Build];
    const { threads } = fitWorkers(capacity(), { modelBytes: bytes, jobs: 1 });
    const state = (await stored?.find()) ?? 'intact';
    if (stored && state !== 'intact') {
      return `${state === 'corrupt' ? 'corrupt; ' : ''}${sizeText(downloadBytes(stored.hub))} to download on first use`;
    }
    const missing = await Promise.all(build.packages.map(async (pkg) => !(await this.find(pkg))));
    if (missing.includes(true)) return 'on the disk; npm fetches the engine on first use';

    const signal = this.watcher.signal ?? new AbortController().signal;
    const { engines, release } = await this.open({ jobs: 1, contextTokens: 256, idleTimeoutMs: 60_000, signal });
    await engines[0]?.ready(signal).finally(release);
    return `loads, with ${threads} ${threads === 1 ? 'thread' : 'threads'}`;
  }

  private async lease(build: Build, { jobs, contextTokens, idleTimeoutMs, signal }: EngineOptions): Promise<Engines> {
    const { path, sha256, bytes } = await this.locate();
    const { parallel, keepLoadedSeconds: keepSeconds = 0 } = this.options;
    // One GPU gains nothing from a second process. Kept engines must suit the next review too.
    const useful = build.gpu ? 1 : keepSeconds > 0 ? Infinity : jobs;
    const { workers, threads } = fitWorkers(capacity(), { modelBytes: bytes, jobs: useful, parallel });
    const binaries = await this.binariesOf(build);
    const load = { weights: path, gpu: build.gpu, offload: gpuAllowed(), binaries, threads, workers, contextTokens };
    return leaseEngines({ load, sha256, idleTimeoutMs, keepSeconds, signal });
  }

  private reportGpuFailure({ gpu }: Build, error: unknown): void {
    this.watcher.progress?.(`The GPU could not be used through ${gpu}: ${messageOf(error)}`);
  }

  private locate(): Promise<Weights> {
    const { source, options, watcher } = this;
    const inStore = (name: string, hub: HubFile): Weights => {
      const stored = new StoredWeights(name, hub, options, watcher);
      return { name, path: stored.path, sha256: hub.sha256, bytes: hub.bytes, stored };
    };
    return (this.weights ??= (async () => {
      if (!source) {
        const { entry, notice } = await chooseDefault(options, watcher);
        return { ...inStore(entry.name, entry), notice };
      }
      if (!('path' in source)) {
        return inStore(source.name, 'hub' in source ? source.hub : await pin(source.address, false, watcher));
      }
      const { name, path } = source;
      return { name, path, sha256: await sha256Of(path, watcher.signal), bytes: statSync(path).size };
    })());
  }

  private find(pkg: EnginePackage): Promise<Binaries | undefined> {
    if (!this.found.has(pkg.name)) this.found.set(pkg.name, findBinaries(pkg, this.options.cache));
    return this.found.get(pkg.name) as Promise<Binaries | undefined>;
  }

  private async binariesOf(build: Build): Promise<Record<string, Binaries>> {
    const all: Record<string, Binaries> = {};
    for (const pkg of build.packages) {
      const binaries = this.find(pkg).then((found) => found ?? fetchBinaries(pkg, this.options, this.watcher));
      this.found.set(pkg.name, binaries);
      all[pkg.name] = await binaries;
    }
    return all;
  }
}
