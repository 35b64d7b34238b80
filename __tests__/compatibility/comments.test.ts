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
  for (const name of ['export', 'huge', 'named', 'same-a', 'same-b', 'token']) {
    expect(dismissed).toContain(`src/${name}.js`);
  }
  expect(report.findings.map(({ file }: any) => file)).toContain('src/open.js');
  expect(outputs['comment-url']).toContain(`issuecomment-${before.comments[0].id}`);
  expect(pull.comments).toHaveLength(before.comments.length);
  const inSource = ({ path }: { path: string }) => path.startsWith('src/');
  expect(pull.threads.filter(inSource)).toEqual(before.threads.filter(inSource));
});
