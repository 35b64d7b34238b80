import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach } from '@jest/globals';
import type { CacheEntry } from '../../src/llm/store.ts';
import { listen } from './model-servers.ts';
import { scratchFolder } from './repo.ts';

/** Each test gets an empty store, one thread, and a hub and a registry on loopback that refuse everything. */
export function isolateModels() {
  let refusing: string | undefined;
  beforeEach(async () => {
    refusing ??= await listen((_, response) => response.writeHead(403).end());
    for (const name of Object.keys(process.env))
      if (/^(OCR_(?!TEST_)|HF_)|_proxy$/i.test(name)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, {
      OCR_MODEL_PATH: scratchFolder(),
      OCR_THREADS: '1',
      OCR_GPU: 'off',
      HF_ENDPOINT: refusing,
      npm_config_registry: refusing,
    });
  });
}

/** Cache hooks over a folder, with a log of their calls. */
export function folderCache() {
  const folder = scratchFolder();
  const log: string[] = [];
  const saved = ({ key }: CacheEntry) => join(folder, key);
  return {
    folder,
    log,
    has: async (entry: CacheEntry) => existsSync(saved(entry)),
    async restore(entry: CacheEntry) {
      log.push(`restore ${entry.kind}`);
      if (existsSync(saved(entry))) cpSync(saved(entry), entry.folder, { recursive: true });
    },
    async save(entry: CacheEntry) {
      log.push(`save ${entry.kind}`);
      cpSync(entry.folder, saved(entry), { recursive: true });
    },
  };
}
