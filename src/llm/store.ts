import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import * as v from 'valibot';

/** A folder that is worth keeping from one CI run to the next. */
export interface CacheEntry {
  kind: 'model' | 'engine' | 'answers';
  folder: string;
  /**
   * For a model or an engine it names the content, which never changes. Answers grow, so theirs is a prefix: restore
   * the newest entry that starts with it, and save under a longer key of your own.
   */
  key: string;
}

/** Called only when the folder is needed. What comes back is checked before use. No call may throw. */
export interface CacheHooks {
  restore(entry: CacheEntry): Promise<void>;
  /** Looks without restoring. */
  has?(entry: CacheEntry): Promise<boolean>;
  /** Called only when the folder holds something new, and before the review returns. */
  save(entry: CacheEntry): Promise<void>;
}

const VERSION = 1;

export const STORE_FOLDERS = ['model', 'engine', 'answers', 'digests', 'pins'] as const;

/** Where weights, the engine and answers are kept. */
export function storePath(...parts: [] | [(typeof STORE_FOLDERS)[number] | 'default.json', ...string[]]): string {
  const { OCR_MODEL_PATH, XDG_CACHE_HOME } = process.env;
  return resolve(OCR_MODEL_PATH || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'open-code-review'), ...parts);
}

export function cacheEntry(kind: CacheEntry['kind'], id: string): CacheEntry {
  return { kind, folder: storePath(kind, id), key: `ocr-${kind}-v${VERSION}-${id}` };
}

/** A record that is absent, damaged or of another version is simply not there. */
export function readRecord<T>(path: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  try {
    return v.parse(v.object({ version: v.literal(VERSION), value: schema }), JSON.parse(readFileSync(path, 'utf8')))
      .value;
  } catch {
    return undefined;
  }
}

/** A reader sees the old record or the new one, whatever happens to this process. */
function writeRecord(path: string, value: unknown): void {
  const draft = `${path}.${randomUUID()}`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, JSON.stringify({ version: VERSION, value }));
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** For what can be worked out again: a full or read-only disk then costs time, and not the review. */
export function tryWriteRecord(path: string, value: unknown): boolean {
  try {
    writeRecord(path, value);
    return true;
  } catch {
    return false;
  }
}

export function userDefault(): string | undefined {
  return readRecord(storePath('default.json'), v.string());
}

export function setUserDefault(name: string): void {
  writeRecord(storePath('default.json'), name);
}
