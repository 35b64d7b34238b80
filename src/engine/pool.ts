import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../assets.ts';
import type { ChangedFile } from '../change/types.ts';
import { messageOf } from '../core/errors.ts';
import type { ProjectsSetup } from '../project/index.ts';
import { FILE_SECONDS } from './deadline.ts';
import type { FileResult } from './file.ts';
import { FilePolicy, type Settings } from './file-policy.ts';

export interface WorkerSetup {
  projects: ProjectsSetup;
  settings: Settings;
}

/** A file, or its place among the change's files. */
export type Job = ChangedFile | number;

const WORKER_MEMORY_MB = 2048;

/** Reviews files on a thread of its own, which it replaces after a crash or a stall. */
export class RuleWorker {
  private thread: Worker | undefined;
  private readonly setup: WorkerSetup;
  private readonly places: Map<ChangedFile, number>;

  constructor(
    projects: ProjectsSetup,
    settings: Settings,
    private readonly script = assetPath('rules-worker.js'),
    private readonly seconds = 2 * FILE_SECONDS,
  ) {
    // Copying every file to each thread is slow, and those of an audit can be read from git.
    this.setup = { projects: projects.allNew ? { ...projects, files: [] } : projects, settings };
    this.places = new Map(this.setup.projects.files.map((file, index) => [file, index]));
  }

  async review(file: ChangedFile, signal?: AbortSignal): Promise<FileResult> {
    const resourceLimits = { maxOldGenerationSizeMb: WORKER_MEMORY_MB };
    const thread = (this.thread ??= new Worker(this.script, { workerData: this.setup, resourceLimits }));
    const wait = new AbortController();
    const giveUp = (reason: string) => () => wait.abort(new Error(reason));
    const timer = setTimeout(giveUp(`it took more than ${this.seconds} s`), this.seconds * 1000);
    const onEnd = giveUp('it ended');
    thread.once('exit', onEnd);
    signal?.addEventListener('abort', onEnd);
    try {
      thread.postMessage((this.places.get(file) ?? file) satisfies Job);
      return (await once(thread, 'message', { signal: wait.signal }))[0];
    } catch (error) {
      const reason = `its worker failed: ${messageOf(wait.signal.reason ?? error)}`;
      await this.close();
      signal?.throwIfAborted();
      const blocking = FilePolicy.ofHead(file, this.setup.settings).guarded;
      return { detections: [], skipped: [{ file: file.path, reason, blocking }], read: false };
    } finally {
      clearTimeout(timer);
      thread.off('exit', onEnd);
      signal?.removeEventListener('abort', onEnd);
    }
  }

  async close(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    await thread?.on('error', () => {}).terminate();
  }
}
