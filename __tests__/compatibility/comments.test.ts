import { expect, test } from '@jest/globals';
import { openPull, pullEvent, runAction } from '../support/github/runner.ts';
import { BASE, CHANGE, stored } from './scenario.ts';

async function pullWithStoredComments() {
  const opened = await openPull(CHANGE, { base: BASE });
  Object.assign(opened.pull, JSON.parse(stored('conversation.json')));
  opened.github.lastId = 100;
  return opened;
}

test('comments are taken up, and dismissals still apply', async () => {
  const { github, pull } = await pullWithStoredComments();
  const before = structuredClone(pull);
  const { report, outputs } = await runAction(github, pullEvent(github, pull));

  const dismissed = new Set(report.dismissed.map(({ finding, skip }: any) => (finding ?? skip).file));
  const lifted = Object.keys(CHANGE).filter((path) => !/open|ignored|localhost/.test(path));
  expect(dismissed).toEqual(new Set(lifted));
  // Every private key had one fingerprint, so that dismissal cannot be tied to this key.
  expect(report.findings).toMatchObject([
    { file: 'src/open.js', severity: 'CRITICAL' },
    { file: 'dev/localhost.key', severity: 'HIGH' },
  ]);
  const keyThreads = pull.threads.filter(({ path }) => path === 'dev/localhost.key');
  expect(keyThreads.map(({ comments }) => comments[0].body.includes('Outdated'))).toEqual([true, false]);
  expect(pull.comments[0].body).not.toMatch(/fixed/i);
  expect(outputs['comment-url']).toContain(`issuecomment-${before.comments[0].id}`);
  expect(pull.comments).toHaveLength(before.comments.length);
  const inSource = ({ path }: { path: string }) => path.startsWith('src/');
  expect(pull.threads.filter(inSource)).toEqual(before.threads.filter(inSource));
});

test('a dismissal follows a rename but no copy, and lapses where it could mean either', async () => {
  const { github, pull, origin } = await pullWithStoredComments();
  origin.git('mv', 'src/token.js', 'src/renamed.js');
  origin.commit();
  origin.commit({ 'src/a-copy.js': CHANGE['src/named.js'], 'src/huge.js': null });
  const run = async () => {
    const { report } = await runAction(github, pullEvent(github, pull), { inputs: { comment: 'none' } });
    return report.findings.map(({ file }: any) => file).filter((file: string) => file.startsWith('src/'));
  };
  expect(await run()).toEqual(['src/a-copy.js', 'src/open.js']);

  // Without its thread, nothing says which file the fingerprint was in.
  pull.threads = pull.threads.filter(({ path }) => path !== 'src/named.js');
  expect(await run()).toEqual(['src/a-copy.js', 'src/named.js', 'src/open.js']);
});
