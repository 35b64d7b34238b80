import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { type Event, branchEvent, openPull, pullEvent, runInProcess } from '../support/github/runner.ts';
import { POLICY, faulty } from './fixtures.ts';

const newKey = () =>
  generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
const filesOf = (findings: { file: string }[]) => findings.map(({ file }) => file);

/** A pull request whose one finding is dismissed: in its thread, or by its fingerprint where there are no comments. */
async function dismissedPull(files: Record<string, string | Buffer>, comment = 'inline') {
  const { github, pull, origin } = await openPull(files, { base: POLICY });
  const run = async (event: Event = pullEvent(github, pull)) => {
    const { report } = await runInProcess(github, event, { inputs: { comment } });
    const dismissed = filesOf((report.dismissed ?? []).map(({ finding }: any) => finding));
    return { report, result: { open: filesOf(report.findings), dismissed } };
  };
  const [{ fingerprint }] = (await run()).report.findings;
  if (comment === 'inline') github.say(pull.threads[0].comments, 'maintainer', '/ocr dismiss it is harmless');
  else github.say(pull.comments, 'maintainer', `/ocr dismiss ${fingerprint} it is harmless`);
  return { github, pull, origin, review: async (event?: Event) => (await run(event)).result };
}

test('a dismissed key excuses neither another key nor its replacement', async () => {
  const { origin, review } = await dismissedPull({ 'dev/localhost.key': newKey() }, 'none');
  origin.commit({ 'deploy/prod.key': newKey() });
  expect(await review()).toEqual({ open: ['deploy/prod.key'], dismissed: ['dev/localhost.key'] });
  origin.git('reset', '-q', '--hard', 'main');
  origin.commit({ 'dev/localhost.key': newKey() });
  expect(await review()).toEqual({ open: ['dev/localhost.key'], dismissed: [] });
});

test.each(['inline', 'none'])('a dismissal follows renames and no copy (comment: %s)', async (comment) => {
  const { github, pull, origin, review } = await dismissedPull({ 'm.js': faulty('one') }, comment);
  origin.git('mv', 'm.js', 'n.js');
  origin.commit();
  expect(await review()).toEqual({ open: [], dismissed: ['n.js'] });

  // The queue squashes the rename away.
  const base_sha = github.sha('main');
  const head_sha = origin.git('commit-tree', 'work^{tree}', '-p', 'main', '-m', 'Queued');
  const merge_group = { base_sha, head_sha, head_ref: `refs/heads/queue/pr-1-${base_sha}` };
  expect(await review(branchEvent(github, 'merge_group', head_sha, { merge_group }))).toEqual({
    open: [],
    dismissed: ['n.js'],
  });

  origin.commit({ 'a.js': faulty('one') });
  expect(await review()).toEqual({ open: ['a.js'], dismissed: ['n.js'] });
  expect(pull.threads.map(({ path }) => path)).toEqual(comment === 'inline' ? ['m.js', 'a.js'] : []);
});

test.each(['inline', 'none'])('it follows a rename that a force-push hides (comment: %s)', async (comment) => {
  const { github, pull, origin, review } = await dismissedPull({ 'm.js': faulty('one') }, comment);
  pull.replaced.push(github.sha('work'));
  origin.git('mv', 'm.js', 'n.js');
  origin.git('commit', '-q', '--amend', '--no-edit');
  expect(await review()).toEqual({ open: [], dismissed: ['n.js'] });
  expect(pull.threads.length).toBeLessThanOrEqual(1);
});

test('it does not follow the statement into another file, and the thread does not say fixed', async () => {
  const { pull, origin, review } = await dismissedPull({ 'm.js': `${faulty('one')}export const rest = 1;\n` });
  origin.commit({ 'm.js': 'export const rest = 1;\n', 'n.js': faulty('one') });
  expect(await review()).toEqual({ open: ['n.js'], dismissed: [] });
  expect(pull.threads).toMatchObject([
    { comments: [{ body: expect.stringContaining('Outdated') }, {}] },
    { path: 'n.js' },
  ]);
});

test("a secret's thread is never marked fixed", async () => {
  const secret = `const token = 'ghp_${'Zk3vQ8mN1xR7tB5yW9cD2fH6jL4pS0aG8eUi'}';\n`;
  const { github, pull, origin } = await openPull({ 'src/a.js': secret });
  const run = () => runInProcess(github, pullEvent(github, pull), { inputs: { 'github-token': 'contents-token' } });
  await run();
  const opened = structuredClone(pull.threads);

  origin.commit({ 'src/a.js': 'const token = process.env.TOKEN;\n' });
  expect([(await run()).outputs.status, pull.threads]).toEqual(['fail', opened]);

  origin.git('reset', '-q', '--soft', 'main');
  origin.commit({}, 'Rewritten');
  expect((await run()).outputs.status).toBe('pass');
  expect(pull.threads).toMatchObject([{ resolved: false, comments: [{ body: expect.stringContaining('rotate it') }] }]);
  expect(JSON.stringify(pull)).not.toMatch(/fixed/i);
});
