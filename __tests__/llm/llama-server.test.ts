import { type ChildProcess, spawn } from 'node:child_process';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { EndpointModel } from '../../src/llm/endpoint/model.ts';
import type { Model, Query } from '../../src/llm/engine.ts';
import { LocalModel } from '../../src/llm/local/model.ts';
import { sourceOf } from '../../src/llm/source.ts';
import { object } from '../../src/reading/shape.ts';
import { isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';

const { OCR_TEST_LLAMA_SERVER: program, OCR_TEST_WEIGHTS } = process.env;
const QUERY = { material: 'Paris is in France.\n', question: 'Is Paris in France? Answer Yes or No.' };

isolateModels();

async function askAll(model: Model, queries: Query[]) {
  const { engines, release } = await model.open({ jobs: queries.length, contextTokens: 512, patienceMs: 60_000 });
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
    const local = await askAll(new LocalModel(sourceOf(weights), {}, {}), [QUERY]);
    expect(remote.tokens).toBeGreaterThan(0);
    expect(remote.replies[0]!.probability).toBeCloseTo(local.replies[0]!.probability, 1);
  });

  test('it writes under a shape, side by side with a verdict', async () => {
    const shape = object({ line: { enum: [3, 14] }, why: { type: 'string', maxLength: 20 } });
    const { replies } = await askAll(connect(), [{ ...QUERY, write: { maxTokens: 80, shape } }, QUERY]);
    expect([3, 14]).toContain(JSON.parse(replies[0]!.text).line);
    expect(replies[1]!.text).toMatch(/^(Yes|No)$/);
  });

  test('a prompt that is too long is an error', async () => {
    await expect(askAll(connect(), [{ ...QUERY, material: 'word '.repeat(3000) }])).rejects.toThrow(/context/);
  });
});
