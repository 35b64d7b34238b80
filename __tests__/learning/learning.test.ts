import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import type { CommentEntry } from '../../src/record/entry.ts';
import { recurringThemes } from '../../src/record/themes.ts';
import { serve } from '../server/setup.ts';
import { TOKEN } from '../support/change.ts';
import { ocr } from '../support/cli.ts';
import { startChat } from '../support/model-servers.ts';
import { Repo } from '../support/repo.ts';
import { schemaErrors } from '../support/schemas.ts';

const LOGGER = { theme: 'Log with the logger', category: 'design', rule: 'none' };
const DRAFT = {
  name: 'No print!',
  language: 'python',
  bad: ['print(total)'],
  good: ['logger.info(total)', 'blueprint(total)'],
  pattern: '\\bprint\\(',
  unless: '',
  inside: 'anywhere',
  ask: '',
  message: 'print bypasses the log.',
  suggestion: 'Call the logger.',
};
const using = (url: string) => ['--endpoint', url, '--model', 'stand-in'];

function shop() {
  const repo = new Repo();
  repo.commit({ 'cart.py': 'def total(items):\n    return sum(items)\n' });
  const printing = repo.commit({
    'cart.py': `def total(items):\n    print(items, "${TOKEN}")\n    return sum(items)\n`,
  });
  repo.commit({ 'tax.py': 'RATE = 19\n' });
  return { repo, printing };
}

test('comments sent to /feedback are filed, recur in ocr stats, and become a tested rule', async () => {
  const { repo, printing } = shop();
  const { url, calls } = await startChat(({ prompt }) => {
    if (prompt.includes('Write the rule')) return DRAFT;
    if (prompt.includes('"Bind'))
      return { theme: 'Bind SQL values', category: 'security', rule: 'security/sql-injection' };
    return prompt.includes('"Nice') ? { theme: 'Praise', category: 'remark', rule: 'made/up' } : LOGGER;
  });
  const { post } = serve(repo.dir, using(url));
  const first = { comment: `Use the logger here, and drop ${TOKEN}`, file: 'cart.py', line: 2 };
  const stored = await post('/feedback', first);
  expect(stored.json).toMatchObject({ type: 'comment', theme: LOGGER.theme, category: 'design', rule_id: null });
  expect(calls[0]!.prompt).toContain('print(items, "[secret]")');
  const others = ['Nothing on stdout in production', 'Bind this value', 'Bind that one too', 'Nice', 'Nice one'];
  for (const body of [first, ...others.map((comment) => ({ comment }))]) await post('/feedback', body);
  expect(calls.at(-1)!.prompt).toContain(LOGGER.theme);

  const stats = (await ocr(repo.dir, ['stats', '--format', 'json'])).json();
  expect(schemaErrors('stats', stats)).toEqual([]);
  expect(stats).toMatchObject({
    comments: 6,
    themes: [
      { name: LOGGER.theme, count: 2, rule_id: null },
      { name: 'Bind SQL values', count: 2, rule_id: 'security/sql-injection' },
    ],
  });
  expect((await ocr(repo.dir, ['stats'])).stdout).toMatch(/no rule covers them\n +\w{8} +2× +Log with the logger/);

  const { stdout, status } = await ocr(repo.dir, ['rules', 'suggest', stats.themes[0].id, ...using(url)]);
  expect(status).toBe(0);
  expect(calls.at(-1)!.prompt).toMatch(/Use the logger here[^]*print\(items[^]*Nothing on stdout/);
  expect(stdout).toContain(`In 3 commits, it would have flagged 1 place.\n#   ${printing.slice(0, 12)} cart.py:2`);
  expect(repo.git('status', '--porcelain')).toBe('');
  expect([stdout, repo.git('log', '-p', 'refs/notes/ocr'), ...calls.map(({ prompt }) => prompt)].join()).not.toContain(
    TOKEN,
  );
  repo.write({ '.review-rules.yaml': stdout });
  expect((await ocr(repo.dir, ['rules', 'test'])).stdout).toContain('ok    team/no-print (3 examples)');

  for (const [body, error] of [
    [{ comment: ' ' }, 'comment must be more than blanks'],
    [{ comment: 'a', line: '2' }, 'line must be a number'],
    [{ comment: 'a', author: 'b' }, 'author is no known field'],
  ] as const) {
    expect(await post('/feedback', body)).toMatchObject({
      status: 400,
      json: { error: expect.stringContaining(error) },
    });
  }
});

test('a comment is kept when the model is off or fails, and a filing is not lost to a later failure', async () => {
  const { repo } = shop();
  const record = async (...model: string[]) =>
    (await ocr(repo.dir, ['record', 'comment', 'Use the logger', ...model])).stdout;
  expect(await record()).toContain('Recorded, but not filed: The model is `none`');
  expect(await record(...using((await startChat(() => 'Sorry')).url))).toContain(
    'not filed: its answer was not the JSON',
  );
  expect(await record(...using((await startChat(() => LOGGER)).url))).toContain('under design');
  expect(await record()).toContain('under design');
  const lines = repo.git('notes', '--ref=ocr', 'show').split('\n');
  expect(lines.map((line) => schemaErrors('note', JSON.parse(line)))).toEqual([[]]);
});

test('a draft that fails goes back with its faults, and one that keeps failing is marked', async () => {
  const { repo } = shop();
  const drafts = [{ ...DRAFT, pattern: '(?<!x)print' }, { ...DRAFT, pattern: 'print' }, DRAFT];
  const { url, calls } = await startChat(() => drafts.shift());
  const suggest = (endpoint: string, ...more: string[]) =>
    ocr(repo.dir, ['rules', 'suggest', 'Log with the logger', ...using(endpoint), ...more]);
  const mended = (await suggest(url, '--format', 'json', '--history', 'HEAD~1..HEAD')).json();
  expect(schemaErrors('suggest', mended)).toEqual([]);
  expect(mended).toMatchObject({ passed: true, history: { commits: 1, flagged: [] } });
  expect(calls[2]!.prompt).toContain('good example 2: it was reported');

  const hostile = { ...DRAFT, pattern: 'nothing', message: '\x1b[2J\n  - id: security/xss\n    severity: off' };
  const failed = await suggest((await startChat(() => hostile)).url);
  expect(failed).toMatchObject({ status: 1, stdout: expect.stringContaining('FAILS its test:\n#   bad example 1') });
  expect(failed.stdout).not.toContain('\x1b');
  expect(parse(failed.stdout).rules).toMatchObject([{ id: 'team/no-print', message: hostile.message }]);

  expect((await ocr(repo.dir, ['rules', 'suggest', 'Log'])).stderr).toContain('This needs a model');
  expect((await ocr(repo.dir, ['rules', 'suggest', 'abcdef12', ...using(url)])).stderr).toContain('no theme abcdef12');
});

test('comments that no model has filed are grouped by their wording', () => {
  const comments = [
    'Please use the logger instead of print',
    'This request needs a timeout',
    'Can you add a test for the empty case?',
    'No printing, use our logger',
    'Typo in the name',
    'Add a timeout to these requests please',
    'print() again: logger.info would be better',
    'This should be a constant',
  ].map((comment, at) => ({ id: `${at}`, comment, theme: null, category: null, rule_id: null }) as CommentEntry);
  expect(recurringThemes(comments).map(({ id, count }) => [id, count])).toEqual([
    ['0', 3],
    ['1', 2],
  ]);
});
