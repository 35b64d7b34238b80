import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { ReviewError } from '../core/errors.ts';
import { shortHash } from '../core/hash.ts';
import { type HubFile, downloadBytes } from './catalogue.ts';
import { digestOf, download, sizeText } from './download.ts';
import type { Watcher } from './watcher.ts';
import { hubUrl } from './hub.ts';
import type { ModelOptions } from './options.ts';
import { type CacheEntry, cacheEntry, readRecord, storePath, tryWriteRecord } from './store.ts';

const DigestSchema = v.object({ stamp: v.string(), sha256: v.string() });

/** Hashes a file once. Any write, copy or cache restore changes its stamp, and it is hashed again. */
export async function sha256Of(path: string, signal?: AbortSignal): Promise<string> {
  const { size, ino, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
  const stamp = [size, ino, mtimeNs, ctimeNs].join();
  const record = storePath('digests', `${shortHash(path)}.json`);
  const known = readRecord(record, DigestSchema);
  if (known?.stamp === stamp) return known.sha256;
  const sha256 = (await digestOf(path, 'sha256', signal)).toString('hex');
  tryWriteRecord(record, { stamp, sha256 });
  return sha256;
}

/** The path of each whole download, by the SHA-256 that it should have. */
export function storedFiles(): Map<string, string> {
  const root = storePath('model');
  const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : [];
  return new Map(names.filter((name) => /\.gguf$/i.test(name)).map((name) => [dirname(name), join(root, name)]));
}

/** A hub file's place in the store. */
export class StoredWeights {
  readonly path: string;
  private readonly entry: CacheEntry;
  private found?: Promise<'intact' | 'corrupt' | 'absent'>;

  constructor(
    private readonly name: string,
    readonly hub: HubFile,
    private readonly options: ModelOptions = {},
    private readonly watcher: Watcher = {},
  ) {
    this.entry = cacheEntry('model', hub.sha256);
    this.path = join(this.entry.folder, basename(hub.file));
  }

  /** Whether the store or the cache has a copy. It restores and checks nothing. */
  async exists(): Promise<boolean> {
    return existsSync(this.path) || !!(await this.options.cache?.has?.(this.entry));
  }

  /** Looks in the store and then in the cache. */
  find(): Promise<'intact' | 'corrupt' | 'absent'> {
    return (this.found ??= (async () => {
      if (!existsSync(this.path)) await this.options.cache?.restore(this.entry);
      if (!existsSync(this.path)) return 'absent';
      return (await sha256Of(this.path, this.watcher.signal)) === this.hub.sha256 ? 'intact' : 'corrupt';
    })());
  }

  async fetch(): Promise<void> {
    const state = await this.find();
    if (state === 'intact') return;
    const note = state === 'corrupt' ? `The stored copy of ${this.name} was corrupt, and was deleted. ` : '';
    if (note) {
      rmSync(this.path, { force: true });
      this.watcher.progress?.(note.trim());
    }
    await this.download().catch((error) => {
      throw error instanceof ReviewError ? new ReviewError(note + error.message, error.remedy) : error;
    });
    this.found = Promise.resolve('intact');
    await this.options.cache?.save(this.entry);
  }

  async warm(): Promise<void> {
    const { cache } = this.options;
    if (await cache?.has?.(this.entry)) return;
    await ((await this.find()) === 'intact' ? cache?.save(this.entry) : this.fetch());
  }

  private async download(): Promise<void> {
    const { name, path, hub } = this;
    const bytes = downloadBytes(hub);
    if ((await this.options.mayDownload?.({ name, bytes })) === false) {
      throw new ReviewError(
        `The model ${name} (${sizeText(bytes)}) has not been downloaded.`,
        'Fetch it with `ocr models download`, or stay with rules alone with `ocr models use none`.',
      );
    }
    const { repository, revision, conversion } = hub;
    const file = { name, path, sha256: hub.sha256, bytes: hub.bytes };
    if (!conversion) return download({ ...file, url: hubUrl(repository, revision, hub.file) }, this.watcher);
    const { convert } = await import('./convert/convert.ts');
    await convert(file, { repository, revision, ...conversion }, this.watcher);
  }
}
