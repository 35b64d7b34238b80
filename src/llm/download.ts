import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ReviewError } from '../core/errors.ts';
import { causeOf, either, request, shown } from './http.ts';

export interface RemoteFile {
  name: string;
  url: string;
  path: string;
  sha256?: string;
  bytes?: number;
}

export interface Watcher {
  signal?: AbortSignal;
  progress?(message: string, done?: number, total?: number): void;
}

/** Tries in a row that bring nothing new. */
const TRIES = 3;
const SILENCE_MS = 60_000;

export function hubUrl(repository: string, revision: string, file: string): string {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  if (!URL.canParse(hub)) throw new ReviewError('HF_ENDPOINT is not an address.', 'Start it with https://.');
  return `${hub}/${repository}/resolve/${encodeURIComponent(revision)}/${file}`;
}

export function hubHeaders(): Record<string, string> {
  const token = process.env.HF_TOKEN;
  return { 'accept-encoding': 'identity', ...(token && { authorization: `Bearer ${token}` }) };
}

export function hubRefusal(url: string, status: number): ReviewError {
  return new ReviewError(
    `The model could not be downloaded: ${shown(url)} answered ${status}.`,
    'Set HF_ENDPOINT to a mirror or HF_TOKEN for a gated model, name a GGUF file as the model, or choose the model `none`.',
  );
}

export async function digestOf(path: string, algorithm = 'sha256', signal?: AbortSignal): Promise<Buffer> {
  const hash = createHash(algorithm);
  await pipeline(createReadStream(path, { highWaterMark: 1 << 22 }), hash, { signal });
  return hash.read();
}

export function sizeText(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}

/** The file appears at its path only when it is whole and checked. An earlier try's bytes are kept and continued. */
export async function download(file: RemoteFile, watcher: Watcher): Promise<void> {
  const part = `${file.path}.part`;
  await mkdir(dirname(file.path), { recursive: true });
  const release = await lock(file, watcher);
  try {
    if (existsSync(file.path)) return;
    await checkSpace(file, sizeOf(part));
    await fetchAll(file, part, watcher);
    if (file.sha256 && (await digestOf(part)).toString('hex') !== file.sha256) {
      await rm(part);
      throw new ReviewError(
        `The download of ${file.name} is corrupt: its SHA-256 is not ${file.sha256}. It was deleted.`,
        'Run it again. If it happens again, check HF_ENDPOINT and any proxy.',
      );
    }
    await rename(part, file.path);
  } finally {
    await release();
  }
}

/** Two runs never write one file. The lock of a killed run goes stale within seconds. */
async function lock(file: RemoteFile, watcher: Watcher): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  for (let waited = false; ; waited = true) {
    try {
      // A lock lost while the machine slept costs at worst a failed hash check.
      const release = await lockfile.lock(file.path, { realpath: false, stale: 5000, onCompromised: () => {} });
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      if (!waited) watcher.progress?.(`Waiting for another download of ${file.name}`);
      await sleep(250, undefined, { signal: watcher.signal });
    }
  }
}

async function checkSpace(file: RemoteFile, have: number): Promise<void> {
  const { bavail, bsize } = await statfs(dirname(file.path));
  if (bavail * bsize < (file.bytes ?? 0) - have) throw diskFull(file);
}

function diskFull({ name, path, bytes }: RemoteFile): ReviewError {
  return new ReviewError(
    `The disk that holds ${dirname(path)} has no room for ${name}${bytes ? ` (${sizeText(bytes)})` : ''}.`,
    'Free some space, or set OCR_MODEL_PATH to a folder on another disk.',
  );
}

async function fetchAll(file: RemoteFile, part: string, watcher: Watcher): Promise<void> {
  let furthest = sizeOf(part);
  for (let failures = 1; ; failures++) {
    try {
      return await fetchRest(file, part, watcher);
    } catch (error) {
      watcher.signal?.throwIfAborted();
      if (error instanceof ReviewError) throw error;
      if (['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw diskFull(file);
      if (sizeOf(part) > furthest) [furthest, failures] = [sizeOf(part), 0];
      if (failures === TRIES) {
        throw new ReviewError(
          `The download of ${file.name} from ${new URL(file.url).host} was interrupted: ${causeOf(error)}.`,
          'Run it again, and it continues where it stopped. Behind a proxy set HTTPS_PROXY; for a mirror, HF_ENDPOINT.',
        );
      }
      await sleep(300 * failures, undefined, { signal: watcher.signal });
    }
  }
}

async function fetchRest(file: RemoteFile, part: string, watcher: Watcher): Promise<void> {
  let have = sizeOf(part);
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error('the server fell silent')), SILENCE_MS);
  try {
    const response = await request(file.url, {
      headers: { ...hubHeaders(), ...(have > 0 && { range: `bytes=${have}-` }) },
      signal: either(silence.signal, watcher.signal),
    });
    const { status, body } = response;
    if (!response.ok || !body) {
      await body?.cancel();
      // Nothing is left to fetch, and the hash decides.
      if (status === 416 && have > 0) return;
      throw status >= 500 || status === 429 ? new Error(`it answered ${status}`) : hubRefusal(file.url, status);
    }
    if (status !== 206) have = 0;
    const total = file.bytes ?? have + Number(response.headers.get('content-length'));
    let shownStep = -1;
    await pipeline(
      body,
      async function* (chunks) {
        for await (const chunk of chunks) {
          timer.refresh();
          have += chunk.length;
          const step = Math.floor((20 * have) / Math.max(total, have));
          if (step > shownStep) watcher.progress?.(`Downloading ${file.name} (${sizeText(total)})`, have, total);
          shownStep = step;
          yield chunk;
        }
      },
      createWriteStream(part, { flags: have > 0 ? 'a' : 'w' }),
    );
    if (have < total) throw new Error(`it ended after ${have} of ${total} bytes`);
  } finally {
    clearTimeout(timer);
  }
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
