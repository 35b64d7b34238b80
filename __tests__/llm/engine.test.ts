import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Query } from '../../src/llm/engine.ts';
import { findBinaries } from '../../src/llm/local/binaries.ts';
import { buildsFor } from '../../src/llm/local/builds.ts';
import { fitWorkers } from '../../src/llm/local/capacity.ts';
import type { Load } from '../../src/llm/local/messages.ts';
import { LocalModel } from '../../src/llm/local/model.ts';
import { unloadEngines } from '../../src/llm/local/pool.ts';
import { EngineProcess } from '../../src/llm/local/process.ts';
import { frameText } from '../../src/llm/local/tokens.ts';
import { sourceOf } from '../../src/llm/source.ts';
import { isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { type TinyOptions, writeTinyModel } from '../support/tiny-model.ts';

isolateModels();
const { signal } = new AbortController();
const QUERY = { material: 'total += price * count;\n'.repeat(8), question: 'Is it wrong?' };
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
  const reply = await engine.ask(query, (prompt) => strides.push(prompt), signal);
  return { ...reply, strides, read: strides.reduce((a, b) => a + b) };
}

test.each(['yes', 'no'] as const)('a verdict is the probability of one token: %s', async (answer) => {
  const { probability } = await put(await engineOn(tiny({ answer })), QUERY);
  expect(probability).toBeCloseTo(answer === 'yes' ? 1 : 0, 3);
});

test.each([false, true])(
  'shared material is read once, in strides, and leaves no trace (recurrent: %s)',
  async (recurrent) => {
    const weights = tiny({ recurrent });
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
  await expect(put(engine, { material: 'x'.repeat(1100), question: '?' })).rejects.toThrow(/context holds 1024/);
  const { pid } = engine;
  await put(engine, QUERY);
  expect(engine.pid).toBe(pid);
});

test('even random weights write JSON of the given shape', async () => {
  const properties = { line: { enum: [12, 345] }, why: { type: 'string' as const, maxLength: 12 } };
  const shape = {
    type: 'object' as const,
    properties,
    required: ['line', 'why'],
    additionalProperties: false as const,
  };
  const { text } = await put(await engineOn(tiny()), { ...QUERY, write: { maxTokens: 200, shape } });
  expect([12, 345]).toContain(JSON.parse(text).line);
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
  engine.patienceMs = 100;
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
  const model = new LocalModel(sourceOf(tiny()), { keepLoadedSeconds: 600 }, {});
  const review = async (jobs: number) => {
    const { engines, release } = await model.open({ jobs, contextTokens: 1024, patienceMs: 60_000 });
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
  const model = new LocalModel(sourceOf(tiny()), {}, {});
  const demand = { jobs: 1, contextTokens: 1024, patienceMs: 60_000 };
  const first = await model.open(demand);
  await expect(model.open({ ...demand, signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  await first.release();
  await (await model.open(demand)).release();
});

test('a thinking model starts its answer with an empty thought', () => {
  const template = '{{ bos_token }}U:{{ messages[0].content }}\nA:<think>\n';
  expect(frameText(template, '<s>', '</s>')).toEqual(['<s>U:', '\nA:<think>\n\n</think>\n\n']);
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
