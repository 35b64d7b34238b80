import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { checkOut, openPull, pullEvent, runAction } from '../support/github/runner.ts';
import { REPOSITORY } from '../support/github/state.ts';
import { run } from '../support/cli.ts';
import { scratchFolder } from '../support/repo.ts';
import { POLICY, faulty, sound } from './fixtures.ts';

const inputs = { comment: 'none' };

test("a checkout that another user owns, as in a container's job, is fetched into and reviewed", async () => {
  const { github, pull } = await openPull({ 'a.js': faulty('one') }, { base: POLICY });
  const event = pullEvent(github, pull);
  const workspace = checkOut(github, event);
  workspace.git('remote', 'set-url', 'origin', `${github.url}/${REPOSITORY}`);
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
  expect((await run(workspace.dir, ['git', 'status'], { env })).stderr).toContain('dubious ownership');

  const { report } = await runAction(github, event, { workspace, inputs, env });
  expect(report).toMatchObject({ status: 'fail', problems: [], findings: [{ file: 'a.js' }] });
});

test('a sparse checkout fetches the files of a change in a few requests, however many they are', async () => {
  const files = (code: (name: string) => string) =>
    Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`src/f${at}.js`, code(`f${at}`)]));
  const { github, pull } = await openPull(files(faulty), { base: { ...POLICY, ...files(sound) } });
  const event = pullEvent(github, pull);
  const workspace = checkOut(github, event, '.github');
  workspace.git('remote', 'set-url', 'origin', `${github.url}/${REPOSITORY}`);
  // Each fetch into a partial clone leaves one pack.
  const fetches = () =>
    readdirSync(join(workspace.dir, '.git/objects/pack')).filter((name) => /pack$/.test(name)).length;
  const before = fetches();

  const { report } = await runAction(github, event, { workspace, inputs });
  expect([report.problems, report.findings.length]).toEqual([[], 30]);
  expect(fetches() - before).toBeLessThanOrEqual(6);
});

test('a program named git in the reviewed tree is never run', async () => {
  const { github, pull } = await openPull({ 'a.js': faulty('one') }, { base: POLICY });
  const event = pullEvent(github, pull);
  const workspace = checkOut(github, event);
  const witness = join(scratchFolder(), 'ran');
  workspace.write({ git: `#!/bin/sh\n: > '${witness}'\nexit 1\n`, 'git.exe': 'This is no program.' });
  chmodSync(join(workspace.dir, 'git'), 0o755);
  // Windows looks in the current folder first. This makes other systems do so too.
  const env = process.platform === 'win32' ? undefined : { PATH: `.${delimiter}${process.env.PATH}` };

  const { report } = await runAction(github, event, { workspace, inputs, env });
  expect([report.status, report.problems, existsSync(witness)]).toEqual(['fail', [], false]);
});
