import { type ChildProcess, spawn } from 'node:child_process';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { EndpointModel } from '../../src/llm/endpoint/model.ts';
import { ContextOverflow, type Model, type Query, type JsonShape } from '../../src/llm/engine.ts';
import { LocalModel } from '../../src/llm/local/model.ts';
import { weightsSourceOf } from '../../src/llm/source.ts';
import { isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';

const { OCR_TEST_LLAMA_SERVER: program, OCR_TEST_WEIGHTS } = process.env;
const QUERY = { material: 'Paris is in France.\n', question: 'Is Paris in France? Answer Yes or No.' };

const SHAPE: JsonShape = {
  type: 'object',
  properties: { line: { enum: [3, 14] }, why: { type: 'array', items: { type: 'boolean' }, maxItems: 2 } },
  required: ['line', 'why'],
  additionalProperties: false,
};

isolateModels();

async function askAll(model: Model, queries: Query[]) {
  const { engines, release } = await model.open({ jobs: queries.length, contextTokens: 512, idleTimeoutMs: 60_000 });
  let tokens = 0;
  const { signal } = new AbortController();
  const replies = queries.map((query, at) => engines[at]!.ask(query, (prompt) => (tokens += prompt), signal));
  return { replies: await Promise.all(replies).finally(release), tokens };
}

(program ? describe : describe.skip)('against the llama-server that OCR_TEST_LLAMA_SERVER names', () => {
  let server: ChildProcess;
  let weights: string;
  let endpoint: string;
  const connect = (apiKey = 'test-key') => new EndpointModel({ endpoint, apiKey }, {});

  beforeAll(async () => {
    weights = OCR_TEST_WEIGHTS || writeTinyModel(join(scratchFolder(), 'tiny.gguf'), { answer: 'yes' });
    const probe = createServer();
    await new Promise<void>((resolve) => probe.listen(0, '127.0.0.1', resolve));
    const { port } = probe.address() as AddressInfo;
    await new Promise((resolve) => probe.close(resolve));
    endpoint = `http://127.0.0.1:${port}`;
    const args = `--host 127.0.0.1 --port ${port} --api-key test-key --threads 1 --ctx-size 2048 --parallel 2`;
    server = spawn(program!, ['--model', weights, ...args.split(' ')], { stdio: 'ignore' });
    while (!(await fetch(`${endpoint}/health`).catch(() => undefined))?.ok) {
      if (server.exitCode !== null) throw new Error(`llama-server ended with ${server.exitCode}`);
      await sleep(200);
    }
  });
  afterAll(() => void server.kill('SIGKILL'));

  test('the health check passes, and fails on a wrong key', async () => {
    expect(await connect().check()).toMatch(/with probabilities/);
    await expect(connect('wrong').check()).rejects.toThrow(/401/);
  });

  test('its verdict agrees with the built-in engine on the same weights', async () => {
    const remote = await askAll(connect(), [QUERY]);
    const local = await askAll(new LocalModel(weightsSourceOf(weights), {}, {}), [QUERY]);
    expect(remote.tokens).toBeGreaterThan(0);
    expect(remote.replies[0]!.probability).toBeCloseTo(local.replies[0]!.probability, 1);
  });

  test('it writes under a shape, side by side with a verdict', async () => {
    const { replies } = await askAll(connect(), [{ ...QUERY, write: { maxTokens: 80, shape: SHAPE } }, QUERY]);
    expect([3, 14]).toContain(JSON.parse(replies[0]!.text).line);
    expect(replies[1]!.text).toMatch(/^(Yes|No)$/);
  });

  test('it takes tools and their results, and marks an answer that was cut off', async () => {
    const tools = [{ name: 'look', description: 'Looks', parameters: SHAPE }];
    const turns: Query['turns'] = [
      { role: 'assistant', text: '', calls: [{ id: 'a', name: 'look', arguments: '{"line":3,"why":[]}' }] },
      { role: 'tool', callId: 'a', text: 'nothing' },
    ];
    const { replies } = await askAll(connect(), [
      { ...QUERY, system: 'Be brief.', turns, write: { maxTokens: 8, tools } },
      { ...QUERY, write: { maxTokens: 2, shape: SHAPE } },
    ]);
    expect(replies[0]!.text || replies[0]!.calls).toBeTruthy();
    expect(replies[1]!.cutOff).toBe(true);
  });

  test('its context is known, and a longer prompt is refused', async () => {
    expect((await connect().limits()).contextTokens).toBe(1024);
    // Few words, so that it is the server that refuses.
    const material = 'qzxjkvqzxjkv '.repeat(400);
    await expect(askAll(connect(), [{ ...QUERY, material }])).rejects.toThrow(ContextOverflow);
  });
});
