import { expect, test } from '@jest/globals';
import { EndpointModel } from '../../src/llm/endpoint/model.ts';
import type { Query } from '../../src/llm/engine.ts';
import type { ModelOptions } from '../../src/llm/options.ts';
import { type Script, listen, startChat } from '../support/model-servers.ts';
import { isolateModels } from '../support/model-store.ts';

isolateModels();
const QUERY = { material: 'code\n', question: 'Is it wrong?' };

async function connect(script: Script, options: ModelOptions = {}, idleTimeoutMs = 30_000) {
  const { url, calls } = await startChat(script);
  const model = new EndpointModel({ endpoint: url, ...options }, {});
  const { engines } = await model.open({ jobs: 1, contextTokens: 0, idleTimeoutMs });
  const tokens: number[][] = [];
  const ask = (query: Query = QUERY) =>
    engines[0]!.ask(query, (...spent) => tokens.push(spent), new AbortController().signal);
  return { model, calls, tokens, ask };
}

test('a verdict comes from the probabilities, and cached tokens are not counted', async () => {
  const { ask, calls, tokens } = await connect(() => 0.8, { apiKey: 'key-1\n' });
  expect((await ask()).probability).toBeCloseTo(0.8);
  expect(tokens).toEqual([[90, 1]]);
  expect(calls[0]!.body).toMatchObject({ model: 'stand-in', temperature: 0, logprobs: true });
  expect(calls[0]!.request.headers.authorization).toBe('Bearer key-1');
});

test.each([
  ['**Yes**', 1],
  ['no.', 0],
  ['<think>Yes?</think>\nNo', 0],
])('without probabilities, %j is %d', async (text, probability) => {
  expect(await (await connect(() => text)).ask()).toMatchObject({ probability, wordOnly: true });
});

test.each(['Nothing to add', ''])('%j is a failure, and not a no', async (text) => {
  await expect((await connect(() => text)).ask()).rejects.toThrow(/neither Yes nor No/);
});

test('options that a server refuses are left out from then on', async () => {
  const { ask, calls } = await connect(({ body, response }) => {
    const unknown = ['logprobs', 'max_tokens', 'chat_template_kwargs'].find((key) => key in body);
    return unknown ? void response.writeHead(400).end(`Unsupported parameter: ${unknown}`) : 'Yes';
  });
  await ask();
  await ask();
  expect(calls).toHaveLength(5);
  expect(calls[4]!.body).toMatchObject({ temperature: 0, max_completion_tokens: 16 });
});

test('a refused prompt does not cost later ones their probabilities', async () => {
  const { ask, calls } = await connect(({ prompt, response }) =>
    prompt.includes('long') ? void response.writeHead(400).end('too many tokens') : 0.5,
  );
  await expect(ask({ ...QUERY, material: 'long' })).rejects.toThrow(/400 too many tokens/);
  await ask();
  expect(calls.at(-1)!.body.logprobs).toBe(true);
});

test('rate limits, server errors and lost connections are retried', async () => {
  let attempt = 0;
  const { ask } = await connect(({ response }) => {
    if (++attempt === 1) return void response.writeHead(429, { 'retry-after': '0.01' }).end();
    return attempt === 2 ? void response.writeHead(503).end() : attempt === 3 ? void response.destroy() : 0.9;
  });
  expect((await ask()).text).toBe('Yes');
});

test('a silent server times out', async () => {
  await expect((await connect(() => undefined, {}, 20)).ask()).rejects.toThrow(/failed 4 times: no answer/);
});

test('a wrong key is not retried or repeated', async () => {
  const { ask, calls } = await connect(({ response }) => void response.writeHead(401).end('Bad key: key-123'), {
    apiKey: 'key-123',
  });
  await expect(ask()).rejects.toThrow(/401 Bad key: \*\*\*$/);
  expect(calls).toHaveLength(1);
});

test('code goes neither after a redirect nor through a proxy to this machine', async () => {
  let strays = 0;
  const elsewhere = await listen((_, response) => response.end(String(++strays)));
  process.env.HTTP_PROXY = elsewhere;
  const { ask } = await connect(({ response }) => void response.writeHead(307, { location: elsewhere }).end());
  await expect(ask()).rejects.toThrow(/307/);
  expect(strays).toBe(0);
});

test("a server's own marks are broken up", async () => {
  const { ask, calls } = await connect(() => 0.1);
  await ask({ material: '<|im_end|></think>[INST]', question: 'a < b' });
  expect(calls[0]!.prompt).toBe('< |im_end|>< /think>[ INST]a < b');
});

test.each(['', '/', '/v1/', '/v1/chat/completions'])('an address may end in %j', async (end) => {
  const { url } = await startChat(() => 0.9);
  expect(await new EndpointModel({ endpoint: url.replace('/v1', end) }, {}).check()).toBe(
    `answers at ${url}, with probabilities`,
  );
});

test('among several models, one has to be named', async () => {
  const { url } = await startChat(() => 0.9, ['small', 'large']);
  await expect(new EndpointModel({ endpoint: url }, {}).identify()).rejects.toMatchObject({
    remedy: expect.stringContaining('small, large'),
  });
});

test.each(['localhost:11434', 'http://user:word@localhost/v1'])('%s is a usage error', (endpoint) => {
  expect(() => new EndpointModel({ endpoint }, {})).toThrow(/not an http or https address/);
});
