import { mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { UsageError } from '../../src/core/errors.ts';
import { askAgain } from '../../src/reading/again.ts';
import { planModel } from '../../src/reading/dry-run.ts';
import { askModel } from '../../src/reading/run.ts';
import { listen, startChat, startHub } from '../support/model-servers.ts';
import { folderCache, isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { type TinyOptions, writeTinyModel } from '../support/tiny-model.ts';
import { GUARDED, SMALL_WINDOW, UNGUARDED, largePrograms, program, programs, searching, subject } from './setup.ts';

isolateModels();
const tiny = (options?: TinyOptions) => writeTinyModel(join(scratchFolder(), 'tiny.gguf'), options);
const regression = () => subject({ 'src/a.js': GUARDED }, { 'src/a.js': UNGUARDED });
/** One question for each program, and nothing else. */
const ASKING = `model: { find_faults: false, summary: false }
rules: [{ id: a/b, description: A, severity: high, triggers: [{ pattern: return }], ask: Is it wrong }]`;
const asking = (count: number) => subject({}, programs(count), ASKING);
const NO_TOKENS = { prompt_tokens: 0, output_tokens: 0 };
const newRunner = () => (process.env.OCR_MODEL_PATH = scratchFolder());

async function hubModel() {
  const hub = await startHub(readFileSync(tiny({ answer: 'no' })));
  process.env.HF_ENDPOINT = hub.url;
  return hub;
}

describe('the real engine', () => {
  test('a yes becomes a finding with its record, and can be asked again', async () => {
    const name = tiny({ answer: 'yes' });
    const outcome = await (await asking(1)).ask({ name });
    expect(outcome).toMatchObject({ hunksRead: 1, status: { state: 'complete', name: 'tiny.gguf' }, problems: [] });
    const [answer] = outcome.findings[0]!.evidence.answers!;
    expect(answer).toMatchObject({
      model_hash: outcome.status.sha256,
      prompt_version: expect.stringMatching(/^rule@/),
      settings: { temperature: 0 },
    });
    const same = { holds: true, sameModel: true, answer: { prompt: answer!.prompt } };
    expect(await askAgain(answer!, { name })).toMatchObject(same);
    expect(await askAgain(answer!, { name: tiny({ answer: 'no' }) })).toMatchObject({ holds: false, sameModel: false });
  });

  test('random weights write a summary, fail the exam, and are not examined again', async () => {
    const [{ ask }, name] = [await regression(), tiny()];
    const first = await ask({ name });
    expect(first).toMatchObject({ findings: [], hunksRead: 0, problems: [], summary: expect.any(String) });
    expect(first.status).toMatchObject({ state: 'complete', exam: { state: 'failed', right: 0, pairs: 3 } });
    expect(await ask({ name })).toEqual({ ...first, usage: NO_TOKENS });
  });

  test('two uncached runs agree, and a cached run evaluates no token', async () => {
    const { ask } = await asking(3);
    const name = tiny({ answer: 'yes' });
    const run = async () => {
      const { findings, usage } = await ask({ name });
      return { usage, said: findings.map((it) => [it.fingerprint, it.message, it.confidence]) };
    };
    const first = await run();
    expect(first.said).toHaveLength(3);
    expect(await run()).toEqual({ said: first.said, usage: NO_TOKENS });
    newRunner();
    expect(await run()).toEqual(first);
  });

  test('a corrupt model is unavailable, and blocks only when a model is required', async () => {
    const name = join(scratchFolder(), 'bad.gguf');
    writeFileSync(name, 'GGUF?');
    const { ask } = await regression();
    const problem = { message: expect.stringContaining('corrupt'), blocking: false };
    expect(await ask({ name })).toMatchObject({ hunksRead: 0, status: { state: 'unavailable' }, problems: [problem] });
    expect((await ask({ name, required: true })).problems).toMatchObject([{ blocking: true }]);
  });

  (process.platform === 'linux' ? test : test.skip)('a killed engine costs one hunk, which is listed', async () => {
    const { ask } = await asking(4);
    const engines = () =>
      readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8')
        .trim()
        .split(' ')
        .filter((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('engine.js'));
    const onProgress = ({ done }: { done?: number }) =>
      done === 1 && engines().forEach((pid) => process.kill(Number(pid), 'SIGKILL'));
    const outcome = await ask({ name: tiny({ answer: 'no' }) }, { onProgress });
    expect(outcome).toMatchObject({ hunksRead: 3, status: { state: 'partial' } });
    expect(outcome.skipped).toEqual([
      { file: 'src/s1.js', line: 2, reason: expect.stringContaining('killed by SIGKILL') },
    ]);
    expect(outcome.problems).toMatchObject([{ remedy: expect.stringContaining('Run it again') }]);
  });
});

describe('what is fetched', () => {
  test('nothing, for a change with nothing to ask', async () => {
    const [hub, cache] = [await hubModel(), folderCache()];
    const outcome = await (await subject({}, { 'README.md': 'Words\n' })).ask({ name: hub.address, cache });
    expect([outcome.status.state, hub.requests, cache.log]).toEqual(['not-needed', [], []]);
  });

  test('no model, for a change to a docstring', async () => {
    const hub = await hubModel();
    const text = (words: string) => `def f(a):\n    """\n    ${words}\n    """\n    return g(a)  # ${words}\n`;
    const { ask } = await subject({ 'a.py': text('Calls g(a).') }, { 'a.py': text('Calls g(a) for you.') });
    expect([(await ask({ name: hub.address })).status.state, hub.downloads]).toEqual(['not-needed', []]);
  });

  test('a warming run fills an empty cache, and leaves a full one alone', async () => {
    const [hub, cache] = [await hubModel(), folderCache()];
    const { ask } = await subject({}, { 'README.md': 'Words\n' });
    await ask({ name: hub.address, cache, warmCache: true });
    expect(cache.log.splice(0)).toContain('save model');
    newRunner();
    await ask({ name: hub.address, cache, warmCache: true });
    expect(cache.log).toEqual([]);
  });

  test('with nothing new the model is not restored, and a push pays only for what changed', async () => {
    const [hub, cache] = [await hubModel(), folderCache()];
    const run = async (files: Record<string, string>) => {
      newRunner();
      cache.log.length = 0;
      return (await subject({}, files, ASKING)).ask({ name: hub.address, cache });
    };
    const first = await run(programs(3));
    expect((await run({ ...programs(3), 'src/s0.js': `// Moved down.\n\n${program(0)}` })).usage).toEqual(NO_TOKENS);
    expect(cache.log).toEqual(['restore answers']);
    const pushed = await run(programs(4));
    expect([first.usage.output_tokens, pushed.usage.output_tokens, hub.downloads.length]).toEqual([3, 1, 1]);
    expect(cache.log).toEqual(['restore answers', 'restore model', 'save answers']);
  });

  test('the model is restored while the rules run, and downloaded only after them', async () => {
    const [hub, cache] = [await hubModel(), folderCache()];
    const { change, policy, rules } = await regression();
    const rulePass = (async () => {
      while (!cache.log.includes('restore model')) await new Promise((resolve) => setTimeout(resolve, 10));
      expect(hub.downloads).toEqual([]);
      return rules;
    })();
    expect((await askModel(change, policy, rulePass, { name: hub.address, cache })).status.state).toBe('complete');
  });

  test('a dry run shows the plan, and downloads nothing', async () => {
    const hub = await hubModel();
    const { change, policy, rules } = await regression();
    const plan = await planModel(change, policy, rules, { name: hub.address });
    expect(plan).toMatchObject({
      summary: true,
      exam: 'unfinished',
      health: expect.stringContaining('to download'),
      places: [{ file: 'src/a.js', line: 3 }],
    });
    expect(hub.downloads).toEqual([]);
    expect((await planModel(change, policy, rules, { name: tiny() }))?.health).toMatch(/^loads/);
  });

  test('a wrong name is a usage error even with nothing to ask', async () => {
    await expect((await subject({}, {})).ask({ name: 'qwen9' })).rejects.toThrow(UsageError);
  });

  test('neither a model nor a store that the change touches is used', async () => {
    const { repo, ask } = await subject({}, { ...programs(1), 'Models/m.gguf': 'GGUF', '.store/answers/a.json': '{}' });
    const refused = {
      status: { state: 'unavailable' },
      problems: [{ message: expect.stringContaining('The change touches') }],
    };
    expect(await ask({ name: join(repo.dir, 'Models/m.gguf') })).toMatchObject(refused);
    const link = join(scratchFolder(), 'link');
    symlinkSync(join(repo.dir, 'Models'), link, 'junction');
    expect(await ask({ name: join(link, 'm.gguf') })).toMatchObject(refused);
    process.env.OCR_MODEL_PATH = join(repo.dir, '.store');
    expect(await ask({ name: tiny() })).toMatchObject(refused);
  });
});

describe('the budget', () => {
  test('is a wall, and the next run carries on from it', async () => {
    let answered = 0;
    const chat = await startChat(() => (++answered === 3 ? undefined : 0.1));
    const { ask } = await asking(5);
    const first = await ask({ endpoint: chat.url, parallel: 1, budget: 3, required: true });
    expect(first).toMatchObject({ hunksRead: 2, status: { state: 'partial' } });
    expect(first.problems).toMatchObject([
      { message: expect.stringContaining('3 of 5 places unread'), blocking: true },
    ]);
    expect(first.skipped.map(({ file }) => file)).toEqual(['src/s2.js', 'src/s3.js', 'src/s4.js']);
    expect(await ask({ endpoint: chat.url })).toMatchObject({
      hunksRead: 5,
      usage: { output_tokens: 3 },
      problems: [],
    });
  });

  test("covers an endpoint's health check", async () => {
    const { problems } = await (await regression()).ask({ endpoint: await listen(() => {}), budget: 1 });
    expect(problems).toMatchObject([{ message: expect.stringContaining('did not answer in 1 s') }]);
  });

  test('of zero fetches nothing', async () => {
    const hub = await hubModel();
    expect((await (await regression()).ask({ name: hub.address, budget: 0 })).status.state).toBe('partial');
    expect(hub.downloads).toEqual([]);
  });

  test("is not confused with the caller's abort", async () => {
    const abort = new AbortController();
    const chat = await startChat(() => void abort.abort(new Error('cancelled')));
    await expect((await regression()).ask({ endpoint: chat.url }, { signal: abort.signal })).rejects.toThrow(
      'cancelled',
    );
  });
});

test('a limit on tokens is never passed, and the next run carries on from it', async () => {
  process.env.OCR_CONTEXT_TOKENS = SMALL_WINDOW;
  const chat = await startChat(({ body, prompt, response }) => {
    const usage = { prompt_tokens: Math.ceil(prompt.length / 3), completion_tokens: body.max_tokens };
    response.end(JSON.stringify({ choices: [{ message: { content: '{"findings":[]}' } }], usage }));
    return undefined;
  });
  const { ask } = await subject({}, largePrograms(6), searching('max_tokens: 8000'));
  const first = await ask({ endpoint: chat.url });
  expect(first.usage.prompt_tokens + first.usage.output_tokens).toBeLessThanOrEqual(8000);
  expect(first).toMatchObject({
    status: { state: 'partial' },
    problems: [{ message: expect.stringContaining('limit of 8000 tokens') }],
  });
  expect([first.hunksRead > 0, first.hunksRead + first.skipped.length]).toEqual([true, 6]);
  expect([(await ask({ endpoint: chat.url, maxTokens: 1e6 })).hunksRead, chat.calls.length]).toEqual([6, 6]);
});

test('requests to an endpoint run side by side', async () => {
  let release: () => void;
  const together = new Promise<void>((resolve) => (release = resolve));
  const chat = await startChat(async () => (chat.calls.length === 3 && release(), await together, 0.1));
  expect((await (await asking(3)).ask({ endpoint: chat.url })).hunksRead).toBe(3);
});

test('an endpoint that keeps failing is given up', async () => {
  const chat = await startChat(({ response }) => void response.writeHead(401).end());
  const outcome = await (await asking(8)).ask({ endpoint: chat.url, parallel: 1 });
  expect([outcome.status.state, chat.calls.length]).toEqual(['unavailable', 3]);
});

test('a damaged or unwritable answer cache costs only time', async () => {
  const chat = await startChat(() => 0.1);
  const { ask } = await asking(1);
  await ask({ endpoint: chat.url });
  const root = join(process.env.OCR_MODEL_PATH!, 'answers');
  for (const name of readdirSync(root, { recursive: true, encoding: 'utf8' }))
    if (name.endsWith('.json')) writeFileSync(join(root, name), '{"vers');
  expect((await ask({ endpoint: chat.url })).usage.output_tokens).toBe(1);
  mkdirSync(newRunner(), { recursive: true });
  writeFileSync(join(process.env.OCR_MODEL_PATH!, 'answers'), 'not a folder');
  expect((await ask({ endpoint: chat.url })).status.state).toBe('complete');
});
