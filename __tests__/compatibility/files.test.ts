import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { readReport } from '../../src/report/read.ts';
import { ocr } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { reportErrors } from '../support/schemas.ts';
import { BASE, CHANGE, stored, storedPath } from './scenario.ts';

test("a policy opens, and its rules' examples hold", async () => {
  const repo = new Repo();
  repo.commit(BASE);
  const { status, output } = await ocr(repo.dir, ['rules', 'test']);
  expect([status, output]).toEqual([0, expect.not.stringMatching(/unknown|deprecated/i)]);
});

test('reports open with nothing lost, and fit the published schema', async () => {
  const withModel = new Repo();
  withModel.write({ 'report.json': JSON.stringify(JSON.parse(stored('last-review.json')).value) });
  for (const path of [storedPath('report.json'), join(withModel.dir, 'report.json')]) {
    const written = JSON.parse(readFileSync(path, 'utf8'));
    expect(await readReport(path)).toMatchObject(written);
    expect(reportErrors(written)).toEqual([]);
  }
});

test('shards merge', async () => {
  const folder = scratchFolder();
  for (const name of ['shard-1.json', 'shard-2.json']) cpSync(storedPath(name), join(folder, name));
  const merged = await ocr(folder, ['merge', '.', '--format', 'json']);
  expect(merged.json()).toMatchObject({ status: 'pass', coverage: { hunks: 2, skipped: [{ file: 'src/find.ts' }] } });
});

test("the last review explains its findings, an unmeasured model's too", async () => {
  const repo = new Repo();
  repo.write({ '.git/ocr/last-review.json': stored('last-review.json') });
  for (const { fingerprint, evidence } of JSON.parse(stored('last-review.json')).value.findings) {
    const { status, stdout } = await ocr(repo.dir, ['explain', fingerprint]);
    expect([status, stdout]).toEqual([0, expect.stringContaining(evidence.answers[0].question)]);
  }
});

test('a note is listed, and its findings are counted once with those of a new review', async () => {
  const repo = new Repo();
  repo.commit(BASE);
  repo.commit({ 'src/open.js': CHANGE['src/open.js'] });
  repo.git('notes', '--ref=ocr', 'add', '-F', storedPath('note.jsonl'));
  const [review] = stored('note.jsonl').split('\n');
  expect((await ocr(repo.dir, ['log'])).json().commits[0].reviews).toEqual([JSON.parse(review)]);
  expect((await ocr(repo.dir, ['review', '--commit', 'HEAD', '--record'])).status).toBe(1);
  const { rules } = (await ocr(repo.dir, ['stats', '--format', 'json'])).json();
  expect(rules[0]).toMatchObject({ rule_id: 'team/unsafe', fired: 5, dismissed: 5 });
});
