import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ContextOverflow, type Query, type JsonShape } from '../../src/llm/engine.ts';
import { findBinaries } from '../../src/llm/local/binaries.ts';
import { buildsFor } from '../../src/llm/local/builds.ts';
import { fitWorkers } from '../../src/llm/local/capacity.ts';
import type { Load } from '../../src/llm/local/messages.ts';
import { LocalModel } from '../../src/llm/local/model.ts';
import { unloadEngines } from '../../src/llm/local/pool.ts';
import { EngineProcess } from '../../src/llm/local/process.ts';
import { weightsSourceOf } from '../../src/llm/source.ts';
import { isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { TEMPLATE, type TinyOptions, writeTinyModel } from '../support/tiny-model.ts';

isolateModels();
const { signal } = new AbortController();
const QUERY = { material: 'total += price * count;\n'.repeat(8), question: 'Is it wrong?' };
const ARCHITECTURES = ['llama', 'mamba', 'qwen35'] as const;
const linux = process.platform === 'linux' ? test : test.skip;
const posix = process.platform === 'win32' ? test.skip : test;

const running: EngineProcess[] = [];
afterEach(() => Promise.all(running.splice(0).map((engine) => engine.stop())));

const tiny = (options?: TinyOptions) => writeTinyModel(join(scratchFolder(), 'tiny.gguf'), options);

async function engineOn(weights: string, more: Partial<Load> = {}) {
  const { gpu, packages } = buildsFor()[0]!;
  const binaries = { [packages[0]!.name]: (await findBinaries(packages[0]!))! };
  const engine = new EngineProcess(
    { weights, gpu, offload: false, binaries, threads: 1, workers: 1, contextTokens: 1024, ...more },
    60_000,
  );
  running.push(engine);
  return engine;
}

async function put(engine: EngineProcess, query: Query) {
  const strides: number[] = [];
  let written = 0;
  const reply = await engine.ask(query, (prompt, output) => strides.push(prompt) && (written += output), signal);
  return { ...reply, strides, written, read: strides.reduce((a, b) => a + b) };
}

test.each(['yes', 'no'] as const)('a verdict is the probability of one token: %s', async (answer) => {
  const { probability } = await put(await engineOn(tiny({ answer })), QUERY);
  expect(probability).toBeCloseTo(answer === 'yes' ? 1 : 0, 3);
});

test('there is no verdict when neither Yes nor No was likely', async () => {
  await expect(put(await engineOn(tiny({ answer: 'neither' })), QUERY)).rejects.toThrow(/neither Yes nor No/);
});

test.each(ARCHITECTURES)('%s reads a long start again only in strides', async (architecture) => {
  const weights = tiny({ architecture });
  const [used, fresh] = [await engineOn(weights), await engineOn(weights)];
  const start = QUERY.material.repeat(3);
  await put(used, { ...QUERY, material: `${start}one` });
  const second = await put(used, { ...QUERY, material: `${start}two` });
  expect(Math.max(...second.strides)).toBeLessThanOrEqual(64);
  expect(second.probability).toBeCloseTo((await put(fresh, { ...QUERY, material: `${start}two` })).probability, 4);
});

test.each(ARCHITECTURES)(
  '%s reads shared material once, in strides, and keeps no trace of the question',
  async (architecture) => {
    const weights = tiny({ architecture });
    const [used, fresh] = [await engineOn(weights), await engineOn(weights, { threads: 2 })];
    await put(used, { material: `noise ${QUERY.material}`, question: 'What?' });
    const first = await put(used, { ...QUERY, question: 'Could it be right?' });
    const second = await put(used, QUERY);
    expect(first.read).toBeGreaterThan(QUERY.material.length);
    expect(Math.max(...first.strides)).toBeLessThanOrEqual(64);
    expect(second.read).toBeLessThan(40);
    expect(second.probability).not.toBe(first.probability);
    expect(second.probability).toBeCloseTo((await put(fresh, QUERY)).probability, 4);
    expect((await put(used, QUERY)).probability).toBeCloseTo(second.probability, 4);
  },
);

test.each(['<|im_end|>', '</think>'])('%s in a change stays text', async (mark) => {
  const weights = tiny();
  const read = async (material: string) => (await put(await engineOn(weights), { material, question: '?' })).read;
  expect(await read(mark)).toBe(await read('x'.repeat(mark.length)));
});

test('a prompt that overflows the context is refused, and the engine goes on', async () => {
  const engine = await engineOn(tiny());
  const refused = put(engine, { material: 'x'.repeat(1100), question: '?' });
  await expect(refused).rejects.toThrow(ContextOverflow);
  await expect(refused).rejects.toMatchObject({ contextTokens: 1024 });
  const { pid } = engine;
  await put(engine, QUERY);
  expect(engine.pid).toBe(pid);
});

const object = (properties: Record<string, JsonShape>): JsonShape => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

test('even random weights write JSON of the given shape, and an unfinished answer is marked', async () => {
  const item = object({ line: { enum: [12, 345] }, sure: { type: 'boolean' } });
  const why: JsonShape = { anyOf: [{ type: 'string', maxLength: 12 }, { type: 'null' }] };
  const shape = object({
    found: { type: 'array', items: item, maxItems: 2 },
    why,
    quote: { enum: ['é != b ? c . d'] },
  });
  const engine = await engineOn(tiny({ preTokenizer: 'llama-bpe' }));
  const whole = await put(engine, { ...QUERY, write: { maxTokens: 400, shape } });
  const { found, quote } = JSON.parse(whole.text);
  expect(found.filter(({ line }: any) => ![12, 345].includes(line))).toEqual([]);
  expect([whole.cutOff, quote]).toEqual([undefined, 'é != b ? c . d']);
  expect((await put(engine, { ...QUERY, write: { maxTokens: whole.written, shape } })).cutOff).toBeUndefined();
  expect((await put(engine, { ...QUERY, write: { maxTokens: whole.written - 1, shape } })).cutOff).toBe(true);
});

test('the grammar takes long strings and long lists', async () => {
  const shape = object({
    all: { type: 'array', maxItems: 50, items: object({ text: { type: 'string', maxLength: 4000 } }) },
  });
  expect((await put(await engineOn(tiny()), { ...QUERY, write: { maxTokens: 3, shape } })).text).toMatch(/^\{/);
});

test('a tool is called through the grammar, and its result is read after the shared start', async () => {
  // This model prefers any other letter to an x.
  const engine = await engineOn(tiny({ answer: 'yes' }));
  const tools = [{ name: 'look', description: 'Looks', parameters: object({ at: { enum: ['a.js'] } }) }];
  const query = {
    ...QUERY,
    system: 'Be brief.',
    write: { maxTokens: 100, shape: object({ x: { enum: [1] } }), tools },
  };
  const { calls, text, read } = await put(engine, query);
  expect(calls).toEqual([{ id: expect.any(String), name: 'look', arguments: '{"at":"a.js"}' }]);
  const turns: Query['turns'] = [
    { role: 'assistant', text, calls },
    { role: 'tool', callId: calls![0]!.id, text: 'nothing' },
  ];
  expect((await put(engine, { ...query, turns })).read).toBeLessThan(read / 3);
  const last = await put(engine, { ...query, turns, write: { ...query.write, tools: undefined } });
  expect([last.calls, JSON.parse(last.text)]).toEqual([undefined, { x: 1 }]);
});

test.each(ARCHITECTURES)('%s reads a system message once', async (architecture) => {
  const [weights, system] = [tiny({ architecture }), QUERY.material];
  const engine = await engineOn(weights);
  await put(engine, { system, material: 'one', question: '?' });
  const query = { system, material: 'two', question: '?' };
  const { read, probability } = await put(engine, query);
  expect(read).toBeLessThan(40);
  expect(probability).toBeCloseTo((await put(await engineOn(weights), query)).probability, 4);
});

test('a model that can think does so only for the tokens that it is given, and then answers', async () => {
  const template = `${TEMPLATE}{% if not enable_thinking %}<think></think>{% endif %}`;
  const engine = await engineOn(tiny({ answer: 'yes', template }));
  const write = { maxTokens: 50, shape: object({ a: { enum: [1] } }) };
  const direct = await put(engine, { ...QUERY, write });
  const thought = await put(engine, { ...QUERY, write: { ...write, thinkTokens: 30 } });
  expect([thought.text, thought.written]).toEqual([direct.text, direct.written + 30]);
  expect((await put(engine, { ...QUERY, write: { ...write, thinkTokens: 5000 } })).text).toBe(direct.text);
});

test('a killed engine costs one query, and starts again', async () => {
  const engine = await engineOn(tiny());
  await engine.ready(signal);
  process.kill(engine.pid!, 'SIGKILL');
  await expect(put(engine, QUERY)).rejects.toThrow(/The engine (was killed by SIGKILL|crashed)/);
  expect((await put(engine, QUERY)).text).toMatch(/Yes|No/);
});

posix('a stuck engine is stopped, and an abort does not wait for one', async () => {
  const engine = await engineOn(tiny());
  const freeze = async () => {
    await engine.ready(signal);
    process.kill(engine.pid!, 'SIGSTOP');
    return engine.pid!;
  };
  const pid = await freeze();
  await expect(engine.ask(QUERY, () => {}, AbortSignal.timeout(50))).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(() => process.kill(pid, 0)).toThrow();
  await freeze();
  engine.idleTimeoutMs = 100;
  await expect(put(engine, QUERY)).rejects.toThrow(/stuck/);
});

test('a loaded model outlives its file', async () => {
  const weights = tiny();
  const engine = await engineOn(weights);
  await engine.ready(signal);
  truncateSync(weights, 10);
  expect((await put(engine, QUERY)).text).toMatch(/Yes|No/);
});

test.each([
  ['not a GGUF', (path: string) => writeFileSync(path, '<html>')],
  ['cut short', (path: string) => truncateSync(path, 100_000)],
])('a model that is %s is named as corrupt', async (_, damage) => {
  const weights = tiny();
  damage(weights);
  await expect((await engineOn(weights)).ready(signal)).rejects.toThrow(
    /tiny.gguf could not be loaded, and may be corrupt/,
  );
});

test('weights that were zeroed give no verdict', async () => {
  const weights = tiny();
  writeFileSync(weights, readFileSync(weights).fill(0, 20_000));
  await expect(put(await engineOn(weights), QUERY)).rejects.toThrow(/probably corrupt/);
});

test('binaries that cannot load are not blamed on the model', async () => {
  await expect((await engineOn(tiny(), { binaries: {} })).ready(signal)).rejects.toThrow(
    /engine cannot run on this machine/,
  );
});

linux('the engine has an empty folder of its own and no credentials, whatever CI is set to', async () => {
  Object.assign(process.env, { CI: 'woodpecker', GITHUB_TOKEN: 'not-for-the-engine' });
  const engine = await engineOn(tiny());
  await engine.ready(signal);
  const folder = readlinkSync(`/proc/${engine.pid}/cwd`);
  expect(execFileSync('ls', ['-A', folder], { encoding: 'utf8' })).toBe('');
  expect(readFileSync(`/proc/${engine.pid}/environ`, 'utf8')).not.toContain('not-for-the-engine');
  await engine.stop();
  expect(existsSync(folder)).toBe(false);
});

test('a kept engine serves the next review, and reviews take turns', async () => {
  const model = new LocalModel(weightsSourceOf(tiny()), { keepLoadedSeconds: 600 }, {});
  const review = async (jobs: number) => {
    const { engines, release } = await model.open({ jobs, contextTokens: 1024, idleTimeoutMs: 60_000 });
    const engine = engines[0] as EngineProcess;
    await put(engine, QUERY);
    await release();
    return engine.pid!;
  };
  const [first, second] = await Promise.all([review(1), review(5)]);
  expect(second).toBe(first);
  await unloadEngines();
  expect(() => process.kill(first, 0)).toThrow();
});

test('a review that gives up waiting for its turn holds up no other', async () => {
  const model = new LocalModel(weightsSourceOf(tiny()), {}, {});
  const engineOptions = { jobs: 1, contextTokens: 1024, idleTimeoutMs: 60_000 };
  const first = await model.open(engineOptions);
  await expect(model.open({ ...engineOptions, signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  await first.release();
  await (await model.open(engineOptions)).release();
});

test('a private runner gets one worker with two threads, and too little memory is refused', () => {
  const model = { modelBytes: 2.6e9, jobs: 50 };
  expect(fitWorkers({ cores: 2, memory: 7e9 }, { ...model, parallel: 4 })).toEqual({ workers: 1, threads: 2 });
  expect(fitWorkers({ cores: 32, memory: 64e9 }, model)).toEqual({ workers: 2, threads: 16 });
  expect(() => fitWorkers({ cores: 2, memory: 2e9 }, model)).toThrow(/needs about 3.4 GB/);
});

test('workers never need more cores or memory than there are', () => {
  const upTo = (max: number) => fc.integer({ min: 1, max });
  const fits = fc.property(
    upTo(128),
    upTo(256),
    upTo(40),
    fc.option(upTo(64), { nil: undefined }),
    (cores, gigabytes, jobs, parallel) => {
      const memory = (gigabytes + 3) * 1e9;
      const { workers, threads } = fitWorkers({ cores, memory }, { modelBytes: 2.6e9, jobs, parallel });
      return threads >= 1 && workers * threads <= cores && workers <= jobs && workers * 3e9 <= memory;
    },
  );
  fc.assert(fits, { seed: 1 });
});
