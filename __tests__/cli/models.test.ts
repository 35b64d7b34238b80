import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import * as v from 'valibot';
import { AskOutputSchema } from '../../src/cli/ask.ts';
import { ModelsOutputSchema } from '../../src/cli/models.ts';
import { GUARDED, UNGUARDED, programs } from '../reading/setup.ts';
import { CLI, ocr, run, start } from '../support/cli.ts';
import { listen, startChat, startHub } from '../support/model-servers.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';

const WEIGHTS = writeTinyModel(join(scratchFolder(), 'tiny.gguf'), { answer: 'no' });
const POLICY =
  'version: 1\nrules: [{ id: team/name, description: No names, severity: high, triggers: [{ pattern: surname }] }]\n';
const linux = process.platform === 'linux' ? test : test.skip;

/** Keeps the engine busy with one question for each file. */
const ASKING = `version: 1
model: { find_faults: false, summary: false }
rules: [{ id: team/ask, description: A, severity: high, triggers: [{ pattern: return }], ask: Is it wrong }]
`;

async function setUp(policy = POLICY) {
  const hub = await startHub(readFileSync(WEIGHTS));
  const repo = new Repo();
  repo.commit({ 'a.js': GUARDED, '.review-rules.yaml': policy });
  repo.write({ 'a.js': UNGUARDED.replace('name', 'surname') });
  repo.git('add', '-A');
  const store = scratchFolder();
  const env = {
    OCR_MODEL: undefined,
    OCR_MODEL_PATH: store,
    OCR_THREADS: '1',
    OCR_GPU: 'off',
    HF_ENDPOINT: hub.url,
    no_proxy: '*',
  };
  const cli = (...args: string[]) => ocr(repo.dir, args, { env });
  return { hub, repo, env, cli, stored: join(store, 'model', hub.sha256, 'tiny.gguf') };
}

test('a model is fetched on first use, and only then', async () => {
  const { hub, cli } = await setUp();
  for (const tokens of [expect.any(Number), 0]) {
    const report = (await cli('review', '--model', hub.address, '--format', 'json')).json();
    expect(report).toMatchObject({
      model: { state: 'complete', sha256: hub.sha256 },
      usage: { prompt_tokens: tokens },
    });
  }
  expect(hub.downloads).toEqual([0]);
});

test("where the default model cannot be had, the rules' findings stand and the reason is given", async () => {
  const { hub, cli } = await setUp();
  hub.status = 403;
  const { status, stdout } = await cli('review');
  expect(stdout).toMatch(/team\/name/);
  expect(stdout).toMatch(/Qwen3.5-4B-Q4_0.gguf answered 403[^]*HF_ENDPOINT/);
  expect([status, (await cli('review', '--require-model')).status]).toEqual([0, 2]);
});

test('where the hub refuses only the default, the fallback is fetched, and the output says so', async () => {
  const { repo, env } = await setUp();
  const HF_ENDPOINT = await listen(({ url }, response) =>
    response.writeHead(url!.includes('Qwen') ? 403 : 200).end('<html>Hello</html>'),
  );
  for (const args of [['review'], ['models', 'download']]) {
    const { stdout, stderr } = await ocr(repo.dir, args, { env: { ...env, HF_ENDPOINT } });
    expect(stdout + stderr).toMatch(/refused the default model, qwen3.5-4b, so smollm3-3b is used/);
    expect(stdout + stderr).toMatch(/safetensors of HuggingFaceTB\/SmolLM3-3B is malformed/);
  }
});

test('an interrupted download does not look like a clean review', async () => {
  const { hub, cli } = await setUp();
  hub.serve = (response) => response.destroy();
  const report = (await cli('review', '--model', hub.address, '--format', 'json')).json();
  expect(report).toMatchObject({
    model: { state: 'unavailable' },
    problems: [{ message: expect.stringContaining('interrupted') }],
  });
});

test('a download that was killed is continued by the next', async () => {
  const { hub, repo, env, cli, stored } = await setUp();
  hub.serve = (response, rest) => response.write(rest.subarray(0, 5000));
  const { child, ended } = start(repo.dir, [process.execPath, CLI, 'models', 'download', hub.address], { env });
  while (!existsSync(`${stored}.part`) || readFileSync(`${stored}.part`).length < 5000) await sleep(20);
  child.kill('SIGKILL');
  await ended;
  hub.serve = undefined;
  expect((await cli('models', 'download', hub.address)).status).toBe(0);
  expect(hub.downloads).toEqual([0, 5000]);
});

test('models are downloaded, listed, verified and chosen', async () => {
  const { hub, cli, stored } = await setUp();
  expect((await cli('models', 'verify', hub.address)).stderr).toMatch(/has not been downloaded/);
  await cli('models', 'download', hub.address);
  await cli('models', 'use', hub.address);
  const list = v.parse(ModelsOutputSchema, (await cli('models', 'list', '--format', 'json')).json());
  expect([list.default, list.models.map(({ path }) => path)]).toEqual([hub.address, [null, null, null, stored]]);
  expect((await cli('review', '--format', 'json')).json().model.sha256).toBe(hub.sha256);
  expect(await cli('models', 'verify')).toMatchObject({ status: 0, stdout: 'tiny.gguf is sound.\n' });

  writeFileSync(stored, 'damaged');
  expect(await cli('models', 'verify')).toMatchObject({ status: 2, stdout: expect.stringContaining('was corrupt') });
  expect(existsSync(stored)).toBe(false);
  expect((await cli('models', 'use', 'no-such-model')).status).toBe(2);
  await cli('models', 'use', 'NONE');
  expect((await cli('review', '--format', 'json')).json().model.state).toBe('off');
});

test('an engine package in the repository under review is not loaded', async () => {
  const { repo, cli } = await setUp();
  const folder = join(repo.dir, `node_modules/@node-llama-cpp/${process.platform}-${process.arch}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "version": "3.21.1", "main": "index.js" }');
  writeFileSync(join(folder, 'index.js'), 'process.exit(9);');
  expect((await cli('review', '--model', WEIGHTS, '--format', 'json')).json().model.state).toBe('complete');
});

linux('a killed review leaves no engine and no folder behind', async () => {
  const { repo, env } = await setUp(ASKING);
  repo.write(programs(300));
  repo.git('add', '-A');
  const TMPDIR = scratchFolder();
  const { child, ended } = start(repo.dir, [process.execPath, CLI, 'review', '--model', WEIGHTS], {
    env: { ...env, TMPDIR },
  });
  while (!existsSync(join(env.OCR_MODEL_PATH, 'answers'))) await sleep(5);
  child.kill('SIGKILL');
  expect((await ended).signal).toBe('SIGKILL');
  // The engine removes its folder as its last act.
  while (readdirSync(TMPDIR).length > 0) await sleep(20);
});

const hasScript = process.platform === 'linux' && !spawnSync('script', ['--version']).error;
(hasScript ? test : test.skip).each([
  ['n', []],
  ['y', [0]],
])('in a terminal the findings come first, and then the question: %s', async (answer, downloads) => {
  const { hub, repo, env } = await setUp();
  const command = `"${process.execPath}" "${CLI}" review --model ${hub.address}`;
  const { stdout } = await run(repo.dir, ['script', '-qec', command, '/dev/null'], {
    input: `${answer}\n`,
    env: { ...env, CI: undefined, TERM: 'xterm' },
  });
  expect(stdout).toMatch(/team\/name[^]*Download it now \(1 MB/);
  expect(hub.downloads).toEqual(downloads);
});

test('ocr ask answers with the real engine, keeps a record, and remembers', async () => {
  const { cli } = await setUp();
  const ask = async () =>
    v.parse(AskOutputSchema, (await cli('ask', 'What changed?', '--model', WEIGHTS, '--format', 'json')).json());
  const first = await ask();
  expect(first).toMatchObject({
    answer: { question: 'What changed?', model: 'tiny.gguf' },
    coverage: { hunks: 1, model: 1 },
  });
  expect(first.answer.prompt).toContain('- if (user === null) return prefix;');
  expect(await ask()).toEqual({ ...first, usage: { prompt_tokens: 0, output_tokens: 0 } });
  expect((await cli('ask', 'What changed?', '--model', 'none')).stderr).toMatch(/needs a model/);
});

test('ocr ask says how much of a large change was read, and prints no control codes', async () => {
  const { repo, env } = await setUp();
  repo.write(programs(200));
  repo.git('add', '-A');
  const chat = await startChat(() => 'It adds \x1b[2Jsteps.');
  const { stdout, stderr } = await ocr(repo.dir, ['ask', 'Why?', '--endpoint', chat.url], {
    env: { ...env, OCR_CONTEXT_TOKENS: '3000' },
  });
  expect(stdout).toMatch(/^It adds .*steps\.\n$/);
  expect(stdout).not.toContain('\x1b');
  expect(stderr).toMatch(/read \d\d of 201 hunks/);
  expect(chat.calls[0]!.prompt.length).toBeLessThan(9000);
});
