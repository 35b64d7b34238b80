import { beforeAll, expect, test } from '@jest/globals';
import pc from 'picocolors';
import type { Report, WalkthroughItem } from '../../src/core/report.ts';
import { renderChatMessage, renderMarkdown } from '../../src/report/markdown.ts';
import { renderText } from '../../src/report/text.ts';
import { mergeReports } from '../../src/review/merge.ts';
import { openReview } from '../../src/review/open.ts';
import { reviewChange } from '../../src/review/review.ts';
import { LAST_COMMIT, TOKEN, patchOf, reviewIn } from '../support/change.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { aReport, toHtml } from '../support/report.ts';

const repo = new Repo();
const walk = (request = {}, folder = repo.dir) => reviewIn(folder, { walkthrough: true, ...request });
const textsOf = (report: Report) => report.walkthrough?.changes?.map(({ text }) => text);
const view = { style: pc.createColors(false), width: 100 };
const manifest = (dependencies: object) => `${JSON.stringify({ dependencies }, null, 2)}\n`;
const ALL = ['Drops `notes`', 'Adds `b` `git+https://example.com/b.git#v1.0.0`', 'Removes `adds`'];

beforeAll(() => {
  repo.commit({ 'package.json': manifest({ a: '1' }), 'a.test.js': "it('adds', () => {});\n" });
  repo.commit({
    'package.json': manifest({ a: '1', b: 'git+https://me:hunter2@example.com/b.git#v1.0.0' }),
    'migrations/2.sql': 'DROP TABLE notes;\n',
    'a.test.js': null,
  });
});

test('a commit, its shards, its patch and its staged form are described alike', async () => {
  expect(textsOf(await walk())).toEqual(ALL);
  const shards = await Promise.all([3, 2, 1].map((index) => walk({ shard: { index, count: 3 } })));
  expect(textsOf(mergeReports(shards))).toEqual(ALL);
  const patch = patchOf(`${repo.git('diff', 'HEAD~')}\n`);
  expect(textsOf(await walk({ target: patch }, scratchFolder()))).toEqual(ALL);
  repo.git('reset', '--soft', 'HEAD~');
  expect(textsOf(await walk({ target: { kind: 'staged' } }))).toEqual(ALL);
  repo.commit();
});

test('paths narrow it, and an audit or a caller that shows none has none', async () => {
  expect(textsOf(await walk({ paths: ['migrations'] }))).toEqual(['Drops `notes`']);
  expect((await walk({ target: { kind: 'all', head: 'HEAD' } })).walkthrough).toBeUndefined();
  expect((await walk({ walkthrough: false })).walkthrough).toBeUndefined();
});

test('a policy turns it off', async () => {
  const other = new Repo();
  other.commit({ '.review-rules.yaml': 'version: 1\nwalkthrough: false\n' });
  other.commit({ 'package.json': manifest({ a: '1' }) });
  expect((await walk({}, other.dir)).walkthrough).toBeUndefined();
});

test('a secret in a name stays masked, however long the name', async () => {
  const other = new Repo();
  other.commit({ 'a.test.js': `it('${'logs in '.repeat(9)}${TOKEN} and out again', () => {});\n` });
  other.commit({ 'a.test.js': null });
  const report = await walk({}, other.dir);
  expect(textsOf(report)).toEqual([expect.stringContaining('[secret]')]);
  expect(JSON.stringify(report)).not.toContain(TOKEN.slice(0, 8));
});

test('a failure is told, and leaves the verdict alone', async () => {
  const subject = await openReview({ folder: repo.dir, target: LAST_COMMIT });
  const settings = { failOn: 'critical', model: { name: 'none' }, trustAddedSuppressions: true } as const;
  // The rules are done with the files by the time that their findings are announced.
  const onRuleFindings = () => void Object.assign(subject.change.files[0]!, { hunks: [{ lines: null }] });
  const report = await reviewChange(subject, { ...settings, walkthrough: true, onRuleFindings });
  expect(report.status).toBe('pass');
  expect(renderMarkdown(report)).toContain('The walkthrough is missing');
});

test('each item links to its line, and one in a deleted file to the base', async () => {
  const report = await walk();
  const html = toHtml(renderMarkdown(report, { filesUrl: 'https://x.invalid/blob/head' }));
  expect(html).toContain('<a href="https://x.invalid/blob/head/package.json#L4"><code>package.json:4</code></a>');
  expect(html).toContain(`href="https://x.invalid/blob/${report.range.base}/a.test.js#L1"`);
  expect(html).not.toContain('Routes');
  expect(renderText(report, view)).toContain('Walkthrough\n  Migrations    Drops `notes` migrations/2.sql:1\n');
  expect(renderChatMessage(report)).toContain('- **Migrations:** Drops `notes` · `migrations/2.sql:1`');
});

test('a long one shows every section within a screen, and folds the rest', () => {
  const kinds = ['route', 'signature', 'dependency', 'skim'] as const;
  const changes = kinds.flatMap((kind): WalkthroughItem[] =>
    Array.from({ length: 900 }, (_, at) => ({ kind, file: 'a.js', line: 1, text: `${kind} ${at} ${'x '.repeat(30)}` })),
  );
  const report = aReport({ walkthrough: { changes, files_left_out: 7 } });
  const text = renderMarkdown(report, { maxBytes: 65_000 });
  const open = text.replace(/<details>[^]*?<\/details>/g, '');
  expect(open.match(/a\.js/g)!.length).toBeLessThanOrEqual(15);
  expect(open).toMatch(/route 0[^]*signature 0[^]*dependency 0[^]*skim 0[^]*leaves out 7 files/);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(65_000);
  expect(renderChatMessage(report).split('\n').length).toBeLessThan(20);
  expect(renderText(report, view).split('\n').length).toBeLessThan(20);
});

test('one with no rows is left out, with its note on limits', () => {
  const report = aReport({ walkthrough: { changes: [], files_left_out: 2 } });
  expect(renderText(report, view) + renderMarkdown(report) + renderChatMessage(report)).not.toMatch(/walkthrough/i);
});
