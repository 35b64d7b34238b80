import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { MOST_WAITING } from '../../src/server/queue.ts';
import { INJECTION, forbidding, places } from '../support/change.ts';
import { listen, startChat } from '../support/model-servers.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';
import { adding, serve } from './setup.ts';

const repo = new Repo();
const POLICY = forbidding('LATER', '    ask: Is this put off?\nmodel: { find_faults: false, summary: false }\n');
repo.commit({ '.review-rules.yaml': POLICY, 'a.js': 'a();\n' });
const change = (number = 0) => adding('b.js', `run(LATER, ${number});\n`);

/** A server whose model holds its answers back until it is released. */
async function heldServer() {
  const gate = { release: () => {}, reached: () => {} };
  const released = new Promise<void>((resolve) => (gate.release = resolve));
  const asked = new Promise<void>((resolve) => (gate.reached = resolve));
  const chat = await startChat(async ({ body }) => (gate.reached(), await released, body.max_tokens > 5 ? {} : 0.01));
  const env = { OCR_MODEL: '', OCR_MODEL_PATH: scratchFolder() };
  return { ...serve(repo.dir, ['--endpoint', chat.url], env), chat, asked, release: gate.release };
}

test("a repeated request's work is done once", async () => {
  const { post, asked, release, chat } = await heldServer();
  const together = Promise.all(Array.from({ length: 2 * MOST_WAITING }, () => post('/analyze', change())));
  await asked;
  release();
  const answers = [...(await together), await post('/analyze', change())];
  expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
  // A second review would have found the answer stored, and counted no tokens.
  expect(answers[0]!.json.usage.prompt_tokens).toBeGreaterThan(0);
  expect(chat.calls).toHaveLength(1);
});

test('a review that fell short is tried again', async () => {
  let down = true;
  const chat = await startChat(({ response }) => (down ? void response.writeHead(401).end() : 0.01));
  const { post } = serve(repo.dir, ['--endpoint', chat.url], { OCR_MODEL: '', OCR_MODEL_PATH: scratchFolder() });
  expect((await post('/analyze', change())).json.status).toBe('incomplete');
  down = false;
  expect((await post('/analyze', change())).json.status).toBe('pass');
});

test('a full queue refuses reviews, and holds up nothing else', async () => {
  const { post, get, release } = await heldServer();
  const sent = Array.from({ length: MOST_WAITING + 1 }, (_, number) => post('/analyze', change(number)));
  expect(await Promise.race(sent)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  expect((await get('/context?file=a.js&line=1')).status).toBe(200);
  release();
  expect((await Promise.all(sent)).filter(({ status }) => status === 200)).toHaveLength(MOST_WAITING);
});

test.each([
  ['finishes a review that ends soon', 200],
  ['gives up on one that does not', 503],
])('a shutdown %s', async (_, status) => {
  const { post, server, asked, release } = await heldServer();
  const answer = post('/analyze', change());
  await asked;
  const ended = server.stop();
  if (status === 200) setTimeout(release, 200);
  expect((await answer).status).toBe(status);
  expect(await ended).toEqual({ status: 0, stderr: '' });
});

test('the engine stays loaded between reviews, and goes with the server', async () => {
  const weights = writeTinyModel(join(scratchFolder(), 'tiny.gguf'), { answer: 'yes' });
  const TMPDIR = scratchFolder();
  const { post, server } = serve(repo.dir, ['--model', weights, '--parallel', '1'], {
    TMPDIR,
    OCR_THREADS: '1',
    OCR_GPU: 'off',
  });
  // Each engine process has a folder of its own.
  const engines = () => readdirSync(TMPDIR).filter((name) => name.startsWith('ocr-engine-'));
  expect(places((await post('/analyze', change(1))).json)).toEqual(['b.js:1 team/later']);
  const first = engines();
  expect(first).toHaveLength(1);
  expect((await post('/analyze', change(2))).json.usage.prompt_tokens).toBeGreaterThan(0);
  expect(engines()).toEqual(first);
  expect((await server.stop()).status).toBe(0);
  expect(engines()).toEqual([]);
});

test('a model that cannot be had leaves the rules standing', async () => {
  const refusing = await listen((_, response) => response.writeHead(403).end());
  const env = { HF_ENDPOINT: refusing, npm_config_registry: refusing, OCR_MODEL_PATH: scratchFolder() };
  const { post, server } = serve(repo.dir, ['--model', 'hf:team/tiny/tiny.gguf'], env);
  const { json } = await post('/analyze', adding('b.js', `${INJECTION}run(LATER);`));
  expect(places(json)).toEqual(['b.js:3 security/command-injection']);
  expect(json.model.state).toBe('unavailable');
  expect(await server.stop()).toEqual({ status: 0, stderr: expect.stringContaining('The model is not ready') });
});
