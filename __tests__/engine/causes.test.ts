import { expect, test } from '@jest/globals';
import { places } from '../support/change.ts';
import { ocr } from '../support/cli.ts';
import { Repo } from '../support/repo.ts';

const FAULTS = 'debugger;\nrequest({ rejectUnauthorized: false });\n';

test('an audit lists a repeated sentence once, and a change lists each', async () => {
  const repo = new Repo();
  repo.commit({ 'README.md': 'Shop' });
  repo.commit({ 'a.js': FAULTS, 'b.js': FAULTS });
  const review = async (...target: string[]) => (await ocr(repo.dir, ['review', '--format', 'json', ...target])).json();

  const audit = await review('--all');
  expect(places(audit).sort()).toEqual([
    'a.js:1 correctness/debug-leftover',
    'a.js:2 security/tls-verification-off',
    'b.js:2 security/tls-verification-off',
  ]);
  expect(audit.findings.at(-1)).toMatchObject({ repeats: [{ file: 'b.js', line: 1 }] });
  expect((await review('--commit', 'HEAD')).findings).toHaveLength(4);
});
