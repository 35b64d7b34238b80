import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { INJECTION, places } from '../support/change.ts';
import { ocr } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';

const JSON_REVIEW = ['review', '--format', 'json'];

test('a baseline excuses each old finding once, and follows a rename', async () => {
  const repo = new Repo();
  repo.commit({ 'kept.js': INJECTION, 'old.js': INJECTION });
  const baseline = join(scratchFolder(), 'baseline.json');
  writeFileSync(baseline, (await ocr(repo.dir, [...JSON_REVIEW, '--all'])).stdout);
  const audit = (...args: string[]) => ocr(repo.dir, ['review', '--all', '--baseline', baseline, ...args]);

  repo.commit({ 'kept.js': `\n\n${INJECTION}`, 'old.js': null, 'renamed.js': INJECTION });
  expect(await audit()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2 findings were in the baseline'),
  });

  repo.commit({ 'z-copy.js': INJECTION });
  expect(places((await audit('--format', 'json')).json())).toEqual(['z-copy.js:3 security/command-injection']);
  expect((await ocr(repo.dir, ['review', '--baseline', baseline])).stderr).toContain('--baseline goes with --all');
});

test('paths limit a change and an audit, from the current folder', async () => {
  const repo = new Repo();
  repo.commit({ 'src/api/a.js': INJECTION, 'src/api2/b.js': INJECTION });
  for (const target of [['--all'], ['--commit', 'HEAD']]) {
    const report = (await ocr(join(repo.dir, 'src'), [...JSON_REVIEW, ...target, 'api/'])).json();
    expect(report).toMatchObject({ paths: ['src/api'], findings: [{ file: 'src/api/a.js' }], coverage: { hunks: 1 } });
  }
  expect(await ocr(repo.dir, ['review', '--all', 'srx'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('There is no file or folder srx'),
  });
});
