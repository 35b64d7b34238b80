import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { download } from '../../src/llm/download.ts';
import { hubUrl } from '../../src/llm/hub.ts';
import { pin, weightsSourceOf } from '../../src/llm/source.ts';
import { StoredWeights, sha256Of } from '../../src/llm/weights.ts';
import { listen, sha256, startHub } from '../support/model-servers.ts';
import { folderCache, isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';

isolateModels();
const BYTES = randomBytes(300_000);
const ADDRESS = { repository: 'team/tiny', file: 'tiny.gguf', revision: 'main' };

async function setUp() {
  const hub = await startHub(BYTES);
  process.env.HF_ENDPOINT = `${hub.url}/`;
  const path = join(scratchFolder(), 'tiny.gguf');
  const file = {
    name: 'tiny',
    url: hubUrl('team/tiny', 'main', 'tiny.gguf'),
    path,
    sha256: hub.sha256,
    bytes: BYTES.length,
  };
  return { hub, file, isWhole: () => readFileSync(path).equals(BYTES) };
}

test('a download shows progress, leaves only the file, and keeps the token from the storage host', async () => {
  const { hub, file, isWhole } = await setUp();
  process.env.HF_TOKEN = 'for-the-hub';
  const done: unknown[] = [];
  await download(file, { progress: (_, bytes) => done.push(bytes) });
  expect(isWhole()).toBe(true);
  expect(done.at(-1)).toBe(BYTES.length);
  expect(readdirSync(dirname(file.path))).toEqual(['tiny.gguf']);
  expect(hub.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer for-the-hub', undefined]);
});

test('a connection that keeps breaking is resumed while it brings something', async () => {
  const { hub, file, isWhole } = await setUp();
  hub.serve = (response, rest) =>
    response.write(rest.subarray(0, 100_000), () => setTimeout(() => response.destroy(), 300));
  await download(file, {});
  expect(isWhole()).toBe(true);
  expect(hub.downloads.at(-1)).toBeGreaterThan(0);
});

test('an interrupted download says so, and the next run continues it', async () => {
  const { hub, file, isWhole } = await setUp();
  writeFileSync(`${file.path}.part`, BYTES.subarray(0, 1000));
  hub.serve = (response) => response.destroy();
  await expect(download(file, {})).rejects.toMatchObject({
    message: expect.stringContaining('was interrupted'),
    remedy: expect.stringContaining('continues'),
  });
  expect(existsSync(file.path)).toBe(false);
  hub.serve = undefined;
  await download(file, {});
  expect([isWhole(), hub.downloads.at(-1)]).toEqual([true, 1000]);
});

test.each([
  ['a server that ignores ranges', 1000, false],
  ['a part that is already whole', BYTES.length, true],
])('%s still gives the file', async (_, have, ranges) => {
  const { hub, file, isWhole } = await setUp();
  hub.ranges = ranges;
  writeFileSync(`${file.path}.part`, BYTES.subarray(0, have));
  await download(file, {});
  expect(isWhole()).toBe(true);
});

test('wrong bytes are refused and deleted', async () => {
  const { hub, file } = await setUp();
  hub.serve = (response, rest) => response.end(Buffer.alloc(rest.length));
  await expect(download(file, {})).rejects.toThrow(/corrupt/);
  expect(readdirSync(dirname(file.path))).toEqual([]);
});

test('a download that runs past its size is stopped', async () => {
  const { file } = await setUp();
  const url = await listen((_, response) => response.write(Buffer.concat([BYTES, BYTES])));
  await expect(download({ ...file, url }, {})).rejects.toThrow(/corrupt/);
});

test('an aborted download rejects', async () => {
  const { hub, file } = await setUp();
  const abort = new AbortController();
  hub.serve = (response, rest) => response.write(rest.subarray(0, 1000));
  await expect(
    download(file, { signal: abort.signal, progress: () => abort.abort(new Error('stop')) }),
  ).rejects.toThrow('stop');
  expect(existsSync(file.path)).toBe(false);
});

test('a refusal is not retried', async () => {
  const { hub, file } = await setUp();
  hub.status = 403;
  await expect(download(file, {})).rejects.toThrow(/answered 403/);
  expect(hub.requests).toHaveLength(1);
});

/** Answers 429 until the stated second has passed, and then sends the request on to the hub. */
async function limitRate(hub: { url: string }, headers: Record<string, string>) {
  const limiter = { early: 0, until: 0 };
  process.env.HF_ENDPOINT = await listen(({ url }, response) => {
    limiter.until ||= Date.now() + 990;
    if (Date.now() >= limiter.until) return void response.writeHead(302, { location: hub.url + url }).end();
    limiter.early++;
    response.writeHead(429, headers).end();
  });
  return limiter;
}

test.each([{ ratelimit: '"resolvers";r=0;t=1' }, { 'retry-after': '1' }])(
  'a 429 with %j is waited out',
  async (headers) => {
    const { hub, file, isWhole } = await setUp();
    const limiter = await limitRate(hub, headers as any);
    const messages: string[] = [];
    await download(
      { ...file, url: hubUrl('team/tiny', 'main', 'tiny.gguf') },
      { progress: (text) => messages.push(text) },
    );
    expect([isWhole(), limiter.early, messages[0]]).toEqual([true, 1, expect.stringContaining('Waiting 1 s')]);
  },
);

test('a wait of an hour is reported, and not waited', async () => {
  await limitRate({ url: '' }, { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() });
  await expect(pin(ADDRESS)).rejects.toMatchObject({ remedy: expect.stringMatching(/again in 3\d{3} s/) });
});

test('runs side by side download once, and a dead run leaves no lasting lock', async () => {
  const { hub, file, isWhole } = await setUp();
  mkdirSync(`${file.path}.lock`);
  utimesSync(`${file.path}.lock`, 0, 0);
  hub.serve = (response, rest) => setTimeout(() => response.end(rest), 300);
  const first = download(file, {});
  while (hub.downloads.length === 0) await new Promise((resolve) => setTimeout(resolve, 20));
  await Promise.all([first, download(file, {}), download(file, {})]);
  expect([isWhole(), hub.downloads]).toEqual([true, [0]]);
});

test('a disk without room is found before the download', async () => {
  const { hub, file } = await setUp();
  await expect(download({ ...file, bytes: 1e18 }, {})).rejects.toThrow(/has no room/);
  expect(hub.requests).toEqual([]);
});

(existsSync('/dev/full') ? test : test.skip)('a disk that fills during the download is named', async () => {
  const { file } = await setUp();
  symlinkSync('/dev/full', `${file.path}.part`);
  await expect(download(file, {})).rejects.toThrow(/has no room/);
  expect(existsSync(file.path)).toBe(false);
});

test('HTTP_PROXY is honoured', async () => {
  const { file, isWhole } = await setUp();
  const forwarded: string[] = [];
  process.env.HTTP_PROXY = await listen((incoming, response) => {
    forwarded.push(incoming.url!);
    request(incoming.url!, (answer) => answer.pipe(response.writeHead(answer.statusCode!, answer.headers))).end();
  });
  await download(file, {});
  expect([isWhole(), forwarded[0]]).toEqual([true, file.url]);
});

test('an address is pinned once, and then needs no hub', async () => {
  const { hub } = await setUp();
  const pinned = await pin(ADDRESS);
  expect(pinned).toMatchObject({ revision: 'c'.repeat(40), sha256: hub.sha256, bytes: BYTES.length });
  hub.status = 404;
  expect(await pin(ADDRESS)).toEqual(pinned);
  await expect(pin(ADDRESS, true)).rejects.toThrow(/404/);
});

test('a file that the hub gives no hash for is refused', async () => {
  process.env.HF_ENDPOINT = await listen((_, response) => response.writeHead(200, { etag: '"abc"' }).end());
  await expect(pin(ADDRESS)).rejects.toThrow(/no SHA-256/);
});

test.each([
  ['qwen', /no model named/],
  ['./absent.gguf', /no model file/],
  ['hf:team/tiny', /does not name a GGUF/],
  ['hf:team/tiny/../../x.gguf', /does not name a GGUF/],
  ['hf:team/tiny/big-00001-of-00003.gguf', /one part/],
])('%s is a usage error', (name, message) => expect(() => weightsSourceOf(name)).toThrow(message));

test('what a cache restores is checked, and fetched again when it is corrupt', async () => {
  const { hub } = await setUp();
  const [file, cache] = [await pin(ADDRESS), folderCache()];
  const onNewRunner = async () => {
    process.env.OCR_MODEL_PATH = scratchFolder();
    const weights = new StoredWeights('tiny', file, { cache });
    await weights.fetch();
    expect(readFileSync(weights.path).equals(BYTES)).toBe(true);
  };
  await onNewRunner();
  await onNewRunner();
  expect([hub.downloads.length, cache.log]).toEqual([1, ['restore model', 'save model', 'restore model']]);
  writeFileSync(join(cache.folder, readdirSync(cache.folder)[0]!, 'tiny.gguf'), Buffer.alloc(BYTES.length));
  await onNewRunner();
  expect(hub.downloads).toHaveLength(2);
});

test('nothing is downloaded after a no', async () => {
  const { hub } = await setUp();
  const weights = new StoredWeights('tiny', await pin(ADDRESS), { mayDownload: async () => false });
  await expect(weights.fetch()).rejects.toThrow(/has not been downloaded/);
  expect(hub.downloads).toEqual([]);
});

test('a remembered hash does not outlive a write that keeps the size and the date', async () => {
  const path = join(scratchFolder(), 'tiny.gguf');
  for (const content of [Buffer.from('first'), Buffer.from('other')]) {
    writeFileSync(path, content);
    utimesSync(path, 1000, 1000);
    expect(await sha256Of(path)).toBe(sha256(content));
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
});
