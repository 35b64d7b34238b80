import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import { LIMITS } from '../../src/change/limits.ts';
import { edits, filesIn, numbered, patchOf, reviewIn } from '../support/change.ts';
import { Repo, scratchFolder } from '../support/repo.ts';

const real = { ...LIMITS };
afterEach(() => void Object.assign(LIMITS, real));

const huge = (start = '') => `${start}${'x'.repeat(LIMITS.fileBytes)}\n`;

test('a large lock file, data file or image passes, and is listed', async () => {
  const repo = new Repo();
  repo.commit({ 'package-lock.json': '{}\n', 'a.js': 'a;\n' });
  repo.commit({
    'package-lock.json': huge(),
    'rows.csv': '1\n'.repeat(400_000),
    'a.png': randomBytes(9000),
    'a.js': 'b;\n',
  });
  const report = await reviewIn(repo.dir);
  expect(report).toMatchObject({ status: 'pass', coverage: { hunks: 1, rules: 1 } });
  expect(report.coverage.skipped).toEqual([
    { file: 'a.png', reason: 'binary' },
    { file: 'package-lock.json', reason: 'larger than 10 MiB' },
    { file: 'rows.csv', reason: 'longer than 300,000 lines' },
  ]);
});

test('unread source is incomplete, under a fingerprint of its content, until it is out of scope or gone', async () => {
  const repo = new Repo();
  repo.commit({ 'a.js': huge(), deploy: huge('#!/bin/sh\n') });
  const first = await reviewIn(repo.dir, { failOn: 'never' });
  expect(first).toMatchObject({
    status: 'incomplete',
    coverage: { skipped: [{ blocking: true }, { blocking: true }] },
  });
  repo.commit({ 'a.js': huge('b') });
  expect((await reviewIn(repo.dir)).coverage.skipped[0]!.fingerprint).not.toBe(first.coverage.skipped[0]!.fingerprint);
  repo.write({ '.review-rules.yaml': 'version: 1\nscope:\n  exclude: [a.js]\n' });
  expect((await reviewIn(repo.dir)).status).toBe('pass');
  repo.commit({ 'a.js': null, deploy: null, '.review-rules.yaml': null });
  expect((await reviewIn(repo.dir)).status).toBe('pass');
});

test('data cannot use up what source needs', async () => {
  const repo = new Repo();
  repo.commit({ 'a.csv': numbered(80), 'z.js': numbered(80) });
  LIMITS.totalLines = 100;
  const [data, source] = await filesIn(repo.dir);
  expect(data!.unread).toMatchObject({ reason: expect.stringContaining('that one review reads'), blocking: false });
  expect(source!.after).toBe(numbered(80));
});

test('bulk data cannot use up what a small file needs', async () => {
  const repo = new Repo();
  repo.commit({ 'a.csv': numbered(4000), 'b.csv': numbered(4000), 'z.env': 'a=1\n' });
  LIMITS.dataLines = 4000;
  const reasons = (await filesIn(repo.dir)).map((file) => file.unread?.reason);
  expect(reasons).toEqual([undefined, expect.stringContaining('of data'), undefined]);
});

test('too many files, or too long a patch, are refused', async () => {
  const repo = new Repo();
  repo.commit({ a: '1', b: '2', c: '3' });
  Object.assign(LIMITS, { files: 2, patchBytes: 10 });
  await expect(filesIn(repo.dir)).rejects.toThrow('more than 2 files');
  await expect(filesIn(repo.dir, patchOf(repo.git('show')))).rejects.toThrow('p.diff has more than');
});

test('a thousand files take no more git processes than one', async () => {
  const processesFor = async (count: number) => {
    const repo = new Repo();
    const files = (text: string) =>
      Object.fromEntries([...Array(count).keys()].map((at) => [`${at}.js`, `${at}\n${text}\n`]));
    repo.commit(files('a'));
    repo.commit(files('b'));
    const trace = join(scratchFolder(), 'trace');
    const read = edits(await filesIn(repo.dir, undefined, { GIT_TRACE: trace }));
    expect(Object.values(read)).toEqual(Array(count).fill(['-2 a', '+2 b']));
    return readFileSync(trace, 'utf8').match(/built-in: git/g)!.length;
  };
  expect(await processesFor(1000)).toBe(await processesFor(1));
});
