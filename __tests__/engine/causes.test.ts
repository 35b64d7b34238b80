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

test('a cookie without its flags is reported once in each file that sets it', async () => {
  const route = (path: string) =>
    `app.get('${path}', (req, res) => res.cookie('session', req.id, { httpOnly: false, secure: true }));\n`;
  const code = `const app = require('express')();\n${route('/a')}${route('/b')}`;
  const repo = new Repo();
  repo.commit({ 'README.md': 'Shop' });
  repo.commit({ 'a.js': code, 'b.js': code });
  const { findings } = (await ocr(repo.dir, ['review', '--format', 'json', '--commit', 'HEAD'])).json();
  expect(findings).toMatchObject([
    { file: 'a.js', line: 2, repeats: [{ file: 'a.js', line: 3 }] },
    { file: 'b.js', line: 2, repeats: [{ file: 'b.js', line: 3 }] },
  ]);
});
