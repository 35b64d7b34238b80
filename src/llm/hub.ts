import { setTimeout as sleep } from 'node:timers/promises';
import type { RequestInit, Response } from 'undici';
import { ReviewError } from '../core/errors.ts';
import type { Watcher } from './watcher.ts';
import { causeOf, anySignal, request, displayUrl, statedWaitMs } from './http.ts';

/** Tries in a row that bring nothing new. */
const TRIES = 3;
const IDLE_TIMEOUT_MS = 60_000;
/** The hub counts requests over five minutes. */
const LONGEST_WAIT_MS = 310_000;
const UNSTATED_WAIT_MS = 5000;

export function hubUrl(repository: string, revision: string, file: string): string {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  if (!URL.canParse(hub)) throw new ReviewError('HF_ENDPOINT is not an address.', 'Start it with https://.');
  return `${hub}/${repository}/resolve/${encodeURIComponent(revision)}/${file}`;
}

export function hubRefusal(url: string, status: number): ReviewError {
  return new ReviewError(
    `The model could not be downloaded: ${displayUrl(url)} answered ${status}.`,
    'Set HF_ENDPOINT to a mirror or HF_TOKEN for a gated model, name a GGUF file as the model, or choose the model `none`.',
  );
}

/** Whether the hub and its storage would serve a file. It does not wait or try again. */
export async function availability(url: string, signal?: AbortSignal): Promise<'refused' | 'served' | 'unknown'> {
  try {
    const init = { headers: hubHeaders(), signal: anySignal(AbortSignal.timeout(10_000), signal) };
    let response = await request(url, { ...init, method: 'HEAD' });
    // Not every mirror knows HEAD.
    if ([405, 501].includes(response.status)) {
      response = await request(url, { ...init, headers: { ...init.headers, range: 'bytes=0-0' } });
      await response.body?.cancel();
    }
    const { ok, status } = response;
    return ok ? 'served' : [401, 403, 404, 410, 451].includes(status) ? 'refused' : 'unknown';
  } catch {
    signal?.throwIfAborted();
    return 'unknown';
  }
}

/** A request to the hub, which waits out a rate limit. Each try has a minute to be answered. */
export async function hubRequest(
  url: string,
  init: Pick<RequestInit, 'method' | 'redirect'> & { headers?: Record<string, string> },
  watcher: Watcher,
): Promise<Response> {
  for (let attempt = 1; ; attempt++) {
    const idle = new AbortController();
    const timer = abortWhenIdle(idle);
    const response = await request(url, {
      ...init,
      headers: { ...hubHeaders(), ...init.headers },
      signal: anySignal(idle.signal, watcher.signal),
    }).finally(() => clearTimeout(timer));
    if (response.status !== 429) return response;
    await response.body?.cancel();
    const waitMs = statedWaitMs(response.headers) ?? UNSTATED_WAIT_MS * attempt;
    const limited = `${new URL(url).host} is limiting requests`;
    const wait = `${Math.ceil(waitMs / 1000)} s`;
    if (attempt === TRIES || waitMs > LONGEST_WAIT_MS) {
      throw new ReviewError(
        `The model could not be downloaded: ${limited} (429).`,
        `Run it again in ${wait}, and it continues where it stopped. HF_TOKEN raises the limit.`,
      );
    }
    watcher.progress?.(`${limited}. Waiting ${wait}`);
    await sleep(waitMs, undefined, { signal: watcher.signal });
  }
}

/** A part of a file. Without `end` it is all the rest. */
export interface ByteRange {
  name: string;
  url: string;
  start: number;
  end?: number;
}

/** The bytes of a range, in order. A broken connection is resumed for as long as that brings something. */
export async function* readRange(range: ByteRange, watcher: Watcher): AsyncGenerator<Uint8Array> {
  let { start } = range;
  for (let failures = 1; start !== range.end; failures++) {
    try {
      for await (const chunk of readOnce({ ...range, start }, watcher)) {
        start += chunk.length;
        failures = 0;
        yield chunk;
      }
      return;
    } catch (error) {
      watcher.signal?.throwIfAborted();
      if (error instanceof ReviewError) throw error;
      if (failures === TRIES) {
        throw new ReviewError(
          `The download of ${range.name} from ${new URL(range.url).host} was interrupted: ${causeOf(error)}.`,
          'Run it again, and it continues where it stopped. Behind a proxy set HTTPS_PROXY; for a mirror, HF_ENDPOINT.',
        );
      }
      await sleep(300 * failures, undefined, { signal: watcher.signal });
    }
  }
}

/** Ends early, without an error, where the server says that the file is shorter. */
async function* readOnce({ url, start, end }: ByteRange, watcher: Watcher): AsyncGenerator<Uint8Array> {
  const idle = new AbortController();
  const signal = anySignal(idle.signal, watcher.signal);
  const range = `bytes=${start}-${end === undefined ? '' : end - 1}`;
  const headers: Record<string, string> = start > 0 || end !== undefined ? { range } : {};
  const { ok, status, body } = await hubRequest(url, { headers }, { ...watcher, signal });
  if (!ok || !body) {
    await body?.cancel();
    if (status === 416) return;
    throw status >= 500 ? new Error(`it answered ${status}`) : hubRefusal(url, status);
  }
  const timer = abortWhenIdle(idle);
  try {
    // A server that ignores ranges starts from the beginning.
    let position = status === 206 ? start : 0;
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      timer.refresh();
      const wanted = chunk.subarray(Math.max(0, start - position), (end ?? Infinity) - position);
      position += chunk.length;
      if (wanted.length > 0) yield wanted;
      if (end !== undefined && position >= end) return;
    }
  } finally {
    clearTimeout(timer);
  }
}

function abortWhenIdle(controller: AbortController): NodeJS.Timeout {
  return setTimeout(() => controller.abort(new Error('the server sent nothing for a minute')), IDLE_TIMEOUT_MS);
}

function hubHeaders(): Record<string, string> {
  const token = process.env.HF_TOKEN;
  return { 'accept-encoding': 'identity', ...(token && { authorization: `Bearer ${token}` }) };
}
