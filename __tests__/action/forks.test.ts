import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { checkOut, openPull, pullEvent, runInProcess, workflowRunEvent } from '../support/github/runner.ts';
import { scratchFolder } from '../support/repo.ts';
import { POLICY, faulty, sound } from './fixtures.ts';

const forkPull = (files: Record<string, string>) => openPull(files, { base: POLICY, fork: true });

test("a workflow_run job reviews a fork's commits as data, under the target's policy, and posts", async () => {
  const code = faulty('one').replace('  return', '  // ocr-ignore: team/unsafe trust me\n  return');
  const { github, pull } = await forkPull({ 'a.js': code, '.review-rules.yaml': 'version: 1\n' });
  // The same branch name in this repository, and the same fork's branch against another target.
  github.origin.git('branch', 'release', 'main');
  const others = [github.open('work'), github.open('work', { fork: true, target: 'release' })];
  const event = workflowRunEvent(github, pull);
  const workspace = checkOut(github, event);

  const { outputs } = await runInProcess(github, event, { workspace });
  expect(outputs.status).toBe('fail');
  expect(pull).toMatchObject({ comments: [{ body: expect.stringContaining('Failed') }], threads: [{ path: 'a.js' }] });
  expect(others.flatMap(({ comments }) => comments)).toEqual([]);
  expect([workspace.git('rev-parse', 'HEAD'), workspace.git('status', '--porcelain')]).toEqual([event.sha, '']);

  github.say(pull.threads[0].comments, 'maintainer', '/ocr dismiss it is a constant');
  expect((await runInProcess(github, event)).outputs.status).toBe('pass');
});

test('it posts nothing once the pull request has moved on, and is incomplete when there is none', async () => {
  const { github, pull, origin } = await forkPull({ 'a.js': faulty('one') });
  const event = workflowRunEvent(github, pull);
  origin.commit({ 'a.js': sound('one') });
  const { outputs, summary } = await runInProcess(github, event);
  expect([outputs.status, summary, pull.comments]).toEqual(['fail', expect.stringContaining('moved on'), []]);

  event.payload.workflow_run.head_repository = { full_name: 'fork/another' };
  const unknown = await runInProcess(github, event);
  expect([unknown.outputs.status, pull.comments]).toEqual(['incomplete', []]);
  expect(unknown.log).toContain('No pull request was found');
});

test("it never posts a report from the fork's own run", async () => {
  const { github, pull } = await forkPull({ 'a.js': faulty('one') });
  const shard = await runInProcess(github, pullEvent(github, pull), { inputs: { shard: '1/1' } });
  const artifacts = scratchFolder();
  cpSync(shard.outputs['report-file'], join(artifacts, 'report.json'));
  const inputs = { merge: artifacts, head: github.sha('work') };
  const { requests } = await runInProcess(github, workflowRunEvent(github, pull), { inputs });
  expect(requests.filter((route) => !/^(GET|query)/.test(route))).toEqual([]);
});
