import { type ChildProcess, fork } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { assetPath } from '../../assets.ts';
import { ReviewError, messageOf } from '../../core/errors.ts';
import { ContextOverflow, type Engine, type Meter, type Query, type Reply } from '../engine.ts';
import type { FromWorker, Load, ToWorker } from './messages.ts';

/** The engine needs no credential, and node-llama-cpp must not be steered, or upset by a `CI` that is not a boolean. */
const WITHHELD = /^(CI$|NODE_OPTIONS$|NODE_LLAMA_CPP_|GGML_BACKEND_PATH$|INPUT_|ACTIONS_)|TOKEN|SECRET|KEY|PASSWORD/i;

/** llama.cpp in a child process, which can be stopped at any moment and whose crash spares the review. */
export class EngineProcess implements Engine {
  private child?: ChildProcess;
  private exited = Promise.resolve();
  private errorOutput = '';

  constructor(
    private readonly load: Load,
    public idleTimeoutMs: number,
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  async ready(signal: AbortSignal): Promise<void> {
    if (this.child) return;
    signal.throwIfAborted();
    this.start();
    try {
      // Loading says nothing while it unpacks the engine or allocates memory.
      await this.call({ load: this.load }, () => {}, signal, Math.max(this.idleTimeoutMs, 60_000));
    } catch (error) {
      await this.stop();
      signal.throwIfAborted();
      throw this.loadFailure(error);
    }
  }

  async ask(query: Query, meter: Meter, signal: AbortSignal): Promise<Reply> {
    await this.ready(signal);
    return (await this.call({ query }, meter, signal, this.idleTimeoutMs)) as Reply;
  }

  async stop(): Promise<void> {
    this.child?.ref();
    this.child?.kill('SIGKILL');
    this.child = undefined;
    await this.exited;
  }

  private start(): void {
    const cwd = mkdtempSync(join(tmpdir(), 'ocr-engine-'));
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name)));
    const child = fork(assetPath('engine.js'), [cwd], {
      cwd,
      env,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.child = child;
    this.errorOutput = '';
    child.stderr?.on('data', (data) => (this.errorOutput = (this.errorOutput + data).slice(-4000)));
    this.exited = new Promise((ended) => child.on('exit', ended).on('error', ended)).then(() =>
      rm(cwd, { recursive: true, force: true, maxRetries: 3 }).catch(() => {}),
    );
    child.on('exit', () => {
      if (this.child === child) this.child = undefined;
    });
    // An idle engine never keeps this process alive. During a call, the watchdog's timer does.
    for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.unref();
  }

  private async call(message: ToWorker, meter: Meter, signal: AbortSignal, timeoutMs: number): Promise<Reply | null> {
    signal.throwIfAborted();
    const child = this.child as ChildProcess;
    let detach = (): void => {};
    return new Promise<Reply | null>((resolve, reject) => {
      const end = (error: unknown): void => {
        detach();
        void this.stop().then(() => reject(error));
      };
      const lose = (how: string): void =>
        end(new ReviewError(`The engine ${how}.`, 'Run it again. If memory is short, choose a smaller model.'));
      const watchdog = setTimeout(() => lose(`was stuck for ${timeoutMs / 1000} s, and was stopped`), timeoutMs);
      const onAbort = (): void => end(signal.reason);
      const onError = (error: Error): void => lose(`was lost (${error.message})`);
      const onExit = (code: number | null, killer: string | null): void =>
        lose(killer ? `was killed by ${killer}` : `crashed with exit code ${code}`);
      const onMessage = (received: FromWorker): void => {
        watchdog.refresh();
        if ('tokens' in received) meter(...received.tokens);
        else if ('done' in received) resolve(received.done);
        else if (received.contextTokens) reject(new ContextOverflow(received.failed, received.contextTokens));
        else reject(received.remedy ? new ReviewError(received.failed, received.remedy) : new Error(received.failed));
      };
      detach = () => {
        clearTimeout(watchdog);
        signal.removeEventListener('abort', onAbort);
        child.off('message', onMessage).off('exit', onExit).off('error', onError);
      };
      signal.addEventListener('abort', onAbort);
      child.on('message', onMessage).on('exit', onExit).on('error', onError);
      // A dead child is reported by its exit, which says more.
      child.send(message, () => {});
    }).finally(() => detach());
  }

  private loadFailure(error: unknown): ReviewError {
    if (error instanceof ReviewError) return error;
    const detail = /error[^\n]*/i.exec(this.errorOutput)?.[0] ?? messageOf(error);
    if (/NoBinaryFound/.test(messageOf(error))) {
      return new ReviewError(
        `The engine cannot run on this machine: ${detail}`,
        'On Linux it needs glibc 2.34, and a TMPDIR that allows programs. Otherwise use an endpoint.',
      );
    }
    return new ReviewError(
      `The model ${basename(this.load.weights)} could not be loaded, and may be corrupt: ${detail}`,
      'Check it with `ocr models verify`, download it again, or choose another model.',
    );
  }
}
