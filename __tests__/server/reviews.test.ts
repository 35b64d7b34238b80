import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { INJECTION, TOKEN, forbidding, places } from '../support/change.ts';
import { ocr } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { DESCRIPTION, adding, serve } from './setup.ts';

function faultyBranch() {
  const repo = new Repo();
  repo.commit({ 'app.js': INJECTION.replace(' + req.query.folder', '') });
  repo.git('switch', '-qc', 'topic');
  repo.commit({ 'app.js': INJECTION, 'keys.js': `const token = '${TOKEN}';\n` });
  return repo;
}

test('/analyze gives the report of ocr review --diff, with secrets masked', async () => {
  const repo = faultyBranch();
  const diff = `${repo.git('diff', 'main', 'topic')}\n`;
  const { post } = serve(repo.dir);
  const answer = await post('/analyze', { diff });
  expect(places(answer.json)).toContain('app.js:3 security/command-injection');
  expect(answer.json).toEqual(
    (await ocr(repo.dir, ['review', '--diff', '-', '--format', 'json'], { input: diff })).json(),
  );
  expect(answer.text).not.toContain(TOKEN.slice(4));

  const saved = await post('/analyze', `\uFEFF${JSON.stringify({ diff: diff.replaceAll('\n', '\r\n') })}`);
  expect(saved.json).toEqual(answer.json);
  expect((await post('/analyze', { diff: '' })).json.status).toBe('pass');
});

test('the same diff is judged afresh when HEAD or the policy has changed', async () => {
  const repo = new Repo();
  const { post, get } = serve(repo.dir);
  const diff = "--- a/app.js\n+++ b/app.js\n@@ -3,0 +4 @@\n+  exec('ls ' + folder); // LATER\n";
  expect(places((await post('/analyze', { diff })).json)).toEqual([]);
  repo.commit({ 'app.js': INJECTION.replace(/exec\('ls.*/, 'const folder = req.query.folder;') });
  expect(places((await post('/analyze', { diff })).json)).toEqual(['app.js:4 security/command-injection']);

  repo.write({ '.review-rules.yaml': forbidding('LATER') });
  expect(places((await post('/analyze', { diff })).json)).toContain('app.js:4 team/later');
  expect((await get('/ruleset')).json).toEqual((await ocr(repo.dir, ['rules', 'list', '--format', 'json'])).json());

  repo.write({ '.review-rules.yaml': 'version: 1\nrulez: []\n' });
  expect((await post('/analyze', { diff })).json.status).toBe('incomplete');
  expect(await get('/ruleset')).toMatchObject({ status: 500, json: { error: expect.stringContaining('rulez') } });
});

test("/review gives Markdown under the base's policy, and follows a branch that moves", async () => {
  const repo = faultyBranch();
  repo.commit({ '.review-rules.yaml': 'version: 1\nscope: { exclude: ["**"] }\n' });
  const { post } = serve(repo.dir);
  const chat = await post('/review', { base: 'main', head: 'topic' });
  expect(chat.headers['ocr-status']).toBe('fail');
  expect(chat.text).toContain('app.js:3');
  expect(chat.text).not.toContain('<details>');
  const full = await post('/review', { base: 'main', format: 'full' });
  expect(full.text).toBe((await ocr(repo.dir, ['review', '--base', 'main', '--format', 'markdown'])).stdout);
  expect(chat.text + full.text).not.toContain(TOKEN.slice(4));

  repo.commit({ 'app.js': null, 'keys.js': null });
  const status = async () => (await post('/review', { base: 'main', head: 'topic' })).headers['ocr-status'];
  // The token is still in an earlier commit.
  expect(await status()).toBe('fail');
  repo.git('reset', '--hard', 'main');
  expect(await status()).toBe('pass');
});

test('a shallow clone fetches nothing for a request', async () => {
  const origin = faultyBranch();
  const clone = scratchFolder();
  origin.git('clone', '-q', '--depth=1', '--no-single-branch', pathToFileURL(origin.dir).href, clone);
  const later = origin.commit();
  const { post } = serve(clone);
  expect((await post('/review', { base: 'HEAD', head: later })).status).toBe(404);
  expect((await post('/review', { base: 'origin/main' })).status).toBe(400);
  expect(origin.git('-C', clone, 'rev-list', '--count', 'HEAD')).toBe('1');
});

test('/feedback reaches ocr stats, once for each finding', async () => {
  const repo = faultyBranch();
  const { post } = serve(repo.dir);
  const [{ fingerprint, rule_id }] = (await post('/analyze', adding('b.js', INJECTION))).json.findings;
  await Promise.all([1, 2, 3].map((n) => post('/feedback', { fingerprint, verdict: 'useful', reason: `${n}` })));
  const stored = await post('/feedback', { fingerprint, verdict: 'wrong', reason: `see ${TOKEN}` });
  expect(stored.json).toMatchObject({ rule_id, verdict: 'wrong', reason: 'see [secret]' });
  const stats = (await ocr(repo.dir, ['stats', '--format', 'json'])).json();
  expect(stats.rules).toMatchObject([{ rule_id, fired: 1, dismissed: 1 }]);

  const { findings } = (await ocr(repo.dir, ['review', '--base', 'main', '--format', 'json'])).json();
  const secret = findings.find(({ file }) => file === 'keys.js');
  expect((await post('/feedback', { fingerprint: secret.fingerprint, verdict: 'fixed' })).json.rule_id).toBe(
    secret.rule_id,
  );
  const unknown = { fingerprint: '0'.repeat(16), verdict: 'fixed' };
  expect((await post('/feedback', unknown)).status).toBe(404);
  expect((await post('/feedback', { ...unknown, rule_id })).status).toBe(200);
});

test('the server gives the published description', async () => {
  const { server } = serve(new Repo().dir);
  expect(JSON.parse((await server.send({ path: '/openapi.json' })).text)).toEqual(DESCRIPTION);
});
