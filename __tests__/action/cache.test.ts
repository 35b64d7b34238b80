import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { type Event, branchEvent, openPull, pullEvent, pushEvent, runAction } from '../support/github/runner.ts';
import { listen, startHub } from '../support/model-servers.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';
import { ASKING_POLICY, INJECTION, NO_INJECTION } from './fixtures.ts';

/** Version 2 of the cache service, which github.com uses. act's server speaks version 1. */
async function startCacheService() {
  const blobs = new Map<string, Buffer>();
  const service = { blobs, refusing: false, url: '' };
  service.url = await listen(async (request, response) => {
    const [body, name] = [await buffer(request), request.url!.split('/').at(-1)!];
    if (service.refusing) return void response.writeHead(403).end('{}');
    if (request.method === 'PUT') return void (blobs.set(name, body), response.writeHead(201).end());
    if (request.method === 'GET') return void response.end(blobs.get(name));
    const { key, restore_keys: prefixes = [] } = JSON.parse(body.toString());
    const found = [...blobs.keys()].findLast((one) => one === key || prefixes.some((at: string) => one.startsWith(at)));
    const answers: Record<string, object> = {
      CreateCacheEntry: { ok: !blobs.has(key), signed_upload_url: `${service.url}/account/container/${key}` },
      FinalizeCacheEntryUpload: { ok: true, entry_id: '1' },
      GetCacheEntryDownloadURL: { ok: !!found, matched_key: found, signed_download_url: `${service.url}/${found}` },
    };
    response.end(JSON.stringify(answers[name]));
  });
  return service;
}

test('only the default branch saves the model, a merge queue saves nothing, and the cache may be broken', async () => {
  const { github, pull, origin } = await openPull({ 'src/export.js': INJECTION }, { base: ASKING_POLICY });
  const store = join(scratchFolder(), 'store');
  const hub = await startHub(readFileSync(writeTinyModel(join(scratchFolder(), 'tiny.gguf'), { answer: 'no' })));
  const cache = await startCacheService();
  const env = {
    ACTIONS_CACHE_SERVICE_V2: 'true',
    ACTIONS_RESULTS_URL: cache.url,
    ACTIONS_RUNTIME_TOKEN: 'runtime-token',
    // The library takes any other loopback name for an Enterprise Server.
    GITHUB_SERVER_URL: github.url.replace('127.0.0.1', 'github.localhost'),
    HF_ENDPOINT: hub.url,
    OCR_MODEL_PATH: store,
    OCR_THREADS: '1',
  };
  const run = async (event: Event) => {
    rmSync(store, { recursive: true, force: true });
    const inputs = { model: hub.address, comment: 'none' };
    const { report, summary } = await runAction(github, event, { inputs, env });
    expect(report.problems).toEqual([]);
    return {
      asked: report.usage.prompt_tokens > 0,
      downloads: hub.downloads.length,
      saved: [...cache.blobs.keys()].map((key) => key.split('-')[1]).sort(),
      advice: summary.includes('No cache had the model'),
    };
  };

  expect(await run(pullEvent(github, pull))).toEqual({ asked: true, downloads: 1, saved: ['answers'], advice: true });
  expect(await run(pullEvent(github, pull))).toMatchObject({ asked: false, downloads: 1, saved: ['answers'] });
  for (const event of [pullEvent(github, pull, 'pull_request_target'), pushEvent(github, 'work')]) {
    cache.blobs.clear();
    expect(await run(event)).toMatchObject({ saved: ['answers'], advice: true });
  }

  cache.blobs.clear();
  const warming = await run(pushEvent(github, 'main', github.sha('main')));
  expect(warming).toEqual({ asked: false, downloads: 4, saved: ['model'], advice: false });

  origin.commit({ 'src/export.js': NO_INJECTION });
  const merge_group = { base_sha: github.sha('main'), head_sha: github.sha('work'), head_ref: 'refs/heads/work' };
  const queued = branchEvent(github, 'merge_group', 'work', { merge_group });
  expect(await run(queued)).toEqual({ asked: true, downloads: 4, saved: ['model'], advice: false });

  cache.refusing = true;
  expect(await run(pullEvent(github, pull))).toMatchObject({ asked: true, downloads: 5, saved: ['model'] });
});
