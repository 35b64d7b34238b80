import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ReviewError } from '../core/errors.ts';
import { readRange } from './hub.ts';
import type { Watcher } from './watcher.ts';

/** A file of the store, and what it must be once it is whole. */
export interface StoredFile {
  name: string;
  path: string;
  sha256: string;
  bytes: number;
}

export async function digestOf(path: string, algorithm = 'sha256', signal?: AbortSignal): Promise<Buffer> {
  const hash = createHash(algorithm);
  await pipeline(createReadStream(path, { highWaterMark: 1 << 22 }), hash, { signal });
  return hash.read();
}

export function sizeText(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}

export function download(file: StoredFile & { url: string }, watcher: Watcher): Promise<void> {
  return storeFile(file, watcher, async (part, have) => {
    const report = progressReporter(`Downloading ${file.name} (${sizeText(file.bytes)})`, file.bytes, watcher);
    await pipeline(
      async function* () {
        let done = have;
        for await (const chunk of readRange({ ...file, start: have }, watcher)) {
          report((done += chunk.length));
          yield chunk;
          // It is the wrong file, and may never end.
          if (done > file.bytes) return;
        }
        if (done >= file.bytes) return;
        throw new ReviewError(
          `The download of ${file.name} was interrupted: it ended after ${done} of ${file.bytes} bytes.`,
          'Run it again, and it continues where it stopped.',
        );
      },
      createWriteStream(part, { flags: 'a' }),
    );
  });
}

/** Reports each hundredth. */
export function progressReporter(message: string, total: number, watcher: Watcher): (done: number) => void {
  let reported = -1;
  return (done) => {
    const step = Math.floor((100 * done) / total);
    if (step > reported) watcher.progress?.(message, done, total);
    reported = step;
  };
}

/** The file appears at its path only when it is whole and checked. `complete` continues an earlier try's bytes. */
export async function storeFile(
  file: StoredFile,
  watcher: Watcher,
  complete: (part: string, have: number) => Promise<void>,
): Promise<void> {
  const part = `${file.path}.part`;
  await mkdir(dirname(file.path), { recursive: true });
  const release = await lock(file, watcher);
  try {
    if (existsSync(file.path)) return;
    const have = statSync(part, { throwIfNoEntry: false })?.size ?? 0;
    const { bavail, bsize } = await statfs(dirname(file.path));
    if (bavail * bsize < file.bytes - have) throw diskFull(file);
    await complete(part, have).catch((error: NodeJS.ErrnoException) => {
      watcher.signal?.throwIfAborted();
      throw ['ENOSPC', 'EDQUOT'].includes(error.code ?? '') ? diskFull(file) : error;
    });
    const sha256 = (await digestOf(part, 'sha256', watcher.signal)).toString('hex');
    if (sha256 !== file.sha256) {
      await rm(part);
      throw new ReviewError(
        `The download of ${file.name} is corrupt: its SHA-256 is ${sha256}, and not ${file.sha256}. It was deleted.`,
        'Run it again. If it happens again, check HF_ENDPOINT and any proxy.',
      );
    }
    await rename(part, file.path);
  } finally {
    await release();
  }
}

/** Two runs never write one file. The lock of a killed run goes stale within seconds. */
async function lock(file: StoredFile, watcher: Watcher): Promise<() => Promise<void>> {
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

function diskFull({ name, path, bytes }: StoredFile): ReviewError {
  return new ReviewError(
    `The disk that holds ${dirname(path)} has no room for ${name} (${sizeText(bytes)}).`,
    'Free some space, or set OCR_MODEL_PATH to a folder on another disk.',
  );
}
