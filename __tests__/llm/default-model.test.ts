import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@jest/globals';
import { catalogueEntry } from '../../src/llm/catalogue.ts';
import { chooseDefault } from '../../src/llm/default-model.ts';
import { openModel } from '../../src/llm/open.ts';
import { StoredWeights } from '../../src/llm/weights.ts';
import { listen } from '../support/model-servers.ts';
import { isolateModels } from '../support/model-store.ts';

isolateModels();

async function hubThatAnswers(qwen: number, smollm: number) {
  const hub = { qwen, requests: [] as string[] };
  process.env.HF_ENDPOINT = await listen(({ method, url }, response) => {
    hub.requests.push(method!);
    response.writeHead(url!.includes('Qwen') ? hub.qwen : smollm).end();
  });
  return hub;
}

function store(name: string) {
  const { path } = new StoredWeights(name, catalogueEntry(name)!);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '');
}

const identify = (name?: string) => openModel({ name }, {}).identify();

test.each([
  [200, 200, 'qwen3.5-4b'],
  [401, 200, 'smollm3-3b'],
  [403, 200, 'smollm3-3b'],
  [404, 200, 'smollm3-3b'],
  [403, 403, 'qwen3.5-4b'],
  [429, 200, 'qwen3.5-4b'],
  [503, 200, 'qwen3.5-4b'],
])('when the hub answers %d for the default and %d for the fallback, the model is %s', async (qwen, smollm, name) => {
  const hub = await hubThatAnswers(qwen, smollm);
  const identity = await identify();
  expect([identity.name, identity.hash]).toEqual([name, catalogueEntry(name)!.sha256]);
  expect(identity.notice).toEqual(name === 'smollm3-3b' ? expect.stringMatching(/refused.*smollm3-3b/) : undefined);
  expect(hub.requests).not.toContain('GET');
});

test('a mirror that does not know HEAD is asked for one byte', async () => {
  process.env.HF_ENDPOINT = await listen(({ method, url, headers }, response) => {
    response.writeHead(method === 'HEAD' ? 501 : url!.includes('Qwen') ? 403 : headers.range ? 206 : 404).end();
  });
  expect((await identify()).name).toBe('smollm3-3b');
});

test('a model that the user named is never replaced', async () => {
  const hub = await hubThatAnswers(403, 200);
  expect([(await identify('qwen3.5-4b')).name, hub.requests]).toEqual(['qwen3.5-4b', []]);
});

test("the question before the download names the fallback and the download's size", async () => {
  await hubThatAnswers(403, 200);
  const asked: unknown[] = [];
  const model = openModel({ mayDownload: async (download) => asked.push(download) < 0 }, {});
  await expect(model.fetch()).rejects.toThrow(/smollm3-3b \(6.2 GB\) has not been downloaded/);
  expect(asked).toEqual([{ name: 'smollm3-3b', bytes: 6_150_235_008 }]);
});

test('once the fallback is stored the hub is left alone, until the user asks for the default again', async () => {
  const hub = await hubThatAnswers(403, 200);
  await identify();
  store('smollm3-3b');
  Object.assign(hub, { qwen: 200, requests: [] });
  expect([(await identify()).name, hub.requests]).toEqual(['smollm3-3b', []]);
  expect((await chooseDefault({}, {}, true)).entry.name).toBe('qwen3.5-4b');
  store('qwen3.5-4b');
  expect((await identify()).name).toBe('qwen3.5-4b');
});

test('a fallback that was fetched by name stands in only while the default cannot be had', async () => {
  const hub = await hubThatAnswers(200, 200);
  store('smollm3-3b');
  expect((await identify()).name).toBe('qwen3.5-4b');
  hub.qwen = 503;
  expect((await identify()).name).toBe('smollm3-3b');
});

test('a default that is in the cache needs no hub', async () => {
  const hub = await hubThatAnswers(403, 200);
  const cache = { has: async () => true, restore: async () => {}, save: async () => {} };
  expect([(await openModel({ cache }, {}).identify()).name, hub.requests]).toEqual(['qwen3.5-4b', []]);
});
