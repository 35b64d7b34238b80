import { expect, test } from '@jest/globals';
import { estimateTokens } from '../../src/llm/estimate.ts';
import { contextOf, emptyResult } from '../../src/reading/job.ts';
import { summaryJob } from '../../src/reading/summary.ts';
import { reviewIn } from '../support/change.ts';
import { startChat } from '../support/model-servers.ts';
import { isolateModels } from '../support/model-store.ts';
import { GUARDED, UNGUARDED, jobOf, largePrograms, review, reviewer, subject } from './setup.ts';

isolateModels();
const POLICY = 'model: { find_faults: false }';

test('is made from the changed code, without its comments, and a push that changes nothing costs nothing', async () => {
  const after = { 'a.js': UNGUARDED.replace('  return', '  // PLEA\n  return'), 'README.md': 'Words\n' };
  const { summary, prompts, ask, url } = await review(reviewer(), { 'a.js': GUARDED }, after, POLICY);
  expect([summary, prompts]).toEqual(['Changes a label.', [expect.stringContaining('@@ label\n')]]);
  expect(prompts[0]).toContain('- if (user === null) return prefix;');
  expect(prompts[0]).not.toMatch(/PLEA|Words/);
  expect(await ask({ endpoint: url })).toMatchObject({ summary, usage: { prompt_tokens: 0, output_tokens: 0 } });
});

test('comes with the reading where an endpoint reads the change at once, and apart when that gives none', async () => {
  const change = [{ 'a.js': GUARDED }, { 'a.js': UNGUARDED, 'a.test.js': 'run();\n' }] as const;
  for (const [read, summary, jobs] of [
    [{ findings: [], summary: 'Drops a check.' }, 'Drops a check.', ['read']],
    [{ findings: [] }, 'Changes a label.', ['read', 'summary']],
  ] as const) {
    const { calls, ask, url, ...first } = await review(reviewer({ read }), ...change, 'model: { find_faults: true }');
    expect([first.summary, (await ask({ endpoint: url })).summary, calls.map(jobOf)]).toEqual([summary, summary, jobs]);
    expect(first.prompts[0]).toContain('a.test.js (added)');
  }
});

test('ends at its last whole sentence when it is cut off', async () => {
  const script = reviewer({ summary: { cut_off: 'Adds a step.\nIt also' } });
  expect((await review(script, {}, { 'a.js': GUARDED }, POLICY)).summary).toBe('Adds a step.');
});

test('on a CPU has a short prompt, however large the change', async () => {
  const { change, policy } = await subject({}, largePrograms(60));
  let prompt = '';
  const job = await summaryJob(contextOf(change, policy), true);
  await job!.run(async ({ material, question }) => void (prompt = material + question) as never, emptyResult());
  expect([estimateTokens(prompt) < 700, prompt]).toEqual([true, expect.stringContaining(' and more\n')]);
});

test('is written by the first shard alone, and not for an audit', async () => {
  const chat = await startChat(reviewer());
  const { repo } = await subject({ '.review-rules.yaml': `version: 1\n${POLICY}` }, largePrograms(2));
  const summaryOf = async (request: object) =>
    (await reviewIn(repo.dir, { model: { endpoint: chat.url }, ...request })).walkthrough?.summary;
  expect(await summaryOf({ shard: { index: 2, count: 2 } })).toBeUndefined();
  expect(await summaryOf({ target: { kind: 'all', head: 'HEAD' } })).toBeUndefined();
  expect(await summaryOf({ shard: { index: 1, count: 2 } })).toBe('Changes a label.');
  expect(chat.calls.map(jobOf)).toEqual(['summary']);
});

test('shows an edited line with what it was, an edit that repeats once, and no line that was only wrapped', async () => {
  const settings = (read: string, call: string) =>
    `const host = ${read}('HOST');\nconst port = ${read}('PORT');\n${call}\n`;
  const before = { 'a.js': settings('plain', 'listen(host, port, options);') };
  const after = { 'a.js': settings('secret', 'listen(\n  host, port,\n  options,\n);') };
  const [prompt] = (await review(reviewer(), before, after, POLICY)).prompts;
  expect(prompt!.split('\n').filter((line) => /^[-+] /.test(line))).toEqual([
    "- const host = plain('HOST');",
    "+ const host = secret('HOST');",
  ]);
});
