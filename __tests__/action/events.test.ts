import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import {
  type Event,
  type RunOptions,
  branchEvent,
  checkOut,
  openPull,
  pullEvent,
  pushEvent,
  runInProcess,
} from '../support/github/runner.ts';
import type { GitHub } from '../support/github/server.ts';
import { REPOSITORY } from '../support/github/state.ts';
import { scratchFolder } from '../support/repo.ts';
import { POLICY, faulty, sound } from './fixtures.ts';

/** `old.js` is on main from the start, `work.js` on the branch, and `theirs.js` reached main since. */
async function diverged() {
  const opened = await openPull({ 'work.js': faulty('work') }, { base: { ...POLICY, 'old.js': faulty('old') } });
  opened.origin.git('checkout', '-q', 'main');
  opened.origin.commit({ 'theirs.js': faulty('theirs') });
  opened.origin.git('checkout', '-q', 'work');
  return opened;
}

async function filesFound(github: GitHub, event: Event, options?: RunOptions) {
  const { report } = await runInProcess(github, event, options);
  expect(report.problems).toEqual([]);
  return report.findings.map(({ file }: any) => file);
}

describe('a pull request', () => {
  test('under pull_request_target has its head read as data', async () => {
    const { github, pull } = await diverged();
    const event = pullEvent(github, pull, 'pull_request_target');
    const workspace = checkOut(github, event);
    expect(await filesFound(github, event, { workspace })).toEqual(['work.js']);
    expect([workspace.git('rev-parse', 'HEAD'), workspace.git('status', '--porcelain')]).toEqual([event.sha, '']);
    expect(pull.threads).toHaveLength(1);
  });

  test('is not blamed for what it merged from the target, however the event lags', async () => {
    const { github, pull, origin } = await diverged();
    origin.git('merge', '-q', 'main');
    const event = pullEvent(github, pull);
    event.payload.pull_request.base.sha = github.sha('main~1');
    expect(await filesFound(github, event, { inputs: { comment: 'sticky' } })).toEqual(['work.js']);
    expect([pull.comments.length, pull.threads.length]).toEqual([1, 0]);
  });

  test('that is already merged is still reviewed', async () => {
    const { github, pull, origin } = await diverged();
    const event = pullEvent(github, pull);
    origin.git('branch', '-f', 'main', event.sha);
    expect(await filesFound(github, event, { inputs: { comment: 'none' } })).toEqual(['work.js']);
  });

  test('is looked up from a comment on it', async () => {
    const { github } = await diverged();
    const event = branchEvent(github, 'issue_comment', 'main', { issue: { number: 1, pull_request: {} } });
    expect(await filesFound(github, event, { inputs: { comment: 'none' } })).toEqual(['work.js']);
  });

  test('in a private repository is fetched with the token when the checkout kept none', async () => {
    const { github, pull } = await diverged();
    const event = pullEvent(github, pull);
    const workspace = checkOut(github, event);
    workspace.git('remote', 'set-url', 'origin', `${github.url}/${REPOSITORY}`);
    expect(await filesFound(github, event, { workspace, inputs: { comment: 'none' } })).toEqual(['work.js']);
    expect(workspace.git('config', '--list')).not.toContain('token');
  });

  test('of over 20,000 lines is read to its end', async () => {
    const { github, pull } = await openPull({ 'a.txt': `${'line\n'.repeat(21_000)}unsafe(last)\n` }, { base: POLICY });
    expect((await runInProcess(github, pullEvent(github, pull))).code).toBe(1);
    expect(pull.threads).toMatchObject([{ line: 21_001 }]);
  });

  test('stays blocked by an earlier push', async () => {
    const { github, pull, origin } = await diverged();
    const before = github.sha('work');
    origin.commit({ 'next.js': sound('next') });
    const event = pullEvent(github, pull);
    Object.assign(event.payload, { action: 'synchronize', before, after: github.sha('work') });
    expect(await filesFound(github, event, { inputs: { comment: 'none' } })).toEqual(['work.js']);
  });
});

describe('a push', () => {
  test('is reviewed from `before`; to a new branch or forced, from the default branch', async () => {
    const { github, origin, pull } = await diverged();
    origin.commit({ 'next.js': faulty('next') });
    expect(await filesFound(github, pushEvent(github, 'work', github.sha('work~1')))).toEqual(['next.js']);
    expect(await filesFound(github, pushEvent(github, 'work'))).toEqual(['next.js', 'work.js']);
    expect(await filesFound(github, pushEvent(github, 'work', 'f'.repeat(40), true))).toEqual(['next.js', 'work.js']);
    expect(pull.comments).toEqual([]);
  });

  test('that forces or creates the default branch is not compared with itself', async () => {
    const { github, origin } = await diverged();
    const before = github.sha('main');
    origin.git('branch', '-f', 'main', 'work');
    expect(await filesFound(github, pushEvent(github, 'main', before, true))).toEqual(['work.js']);
    expect(await filesFound(github, pushEvent(github, 'main', 'f'.repeat(40), true))).toEqual(['old.js', 'work.js']);
    expect(await filesFound(github, pushEvent(github, 'main'))).toEqual(['old.js', 'work.js']);
  });

  test('that deletes a branch passes', async () => {
    const { github } = await diverged();
    const event = branchEvent(github, 'push', 'main', {
      deleted: true,
      before: github.sha('work'),
      after: '0'.repeat(40),
    });
    expect((await runInProcess(github, event)).code).toBe(0);
  });
});

test("a merge queue's group is gated, with no comment", async () => {
  const { github, pull } = await diverged();
  const { sha } = pullEvent(github, pull);
  const merge_group = {
    base_sha: github.sha('main'),
    head_sha: sha,
    head_ref: `refs/heads/q/pr-1-${github.sha('main')}`,
  };
  const { code, annotations, log } = await runInProcess(
    github,
    branchEvent(github, 'merge_group', sha, { merge_group }),
  );
  expect([code, annotations, pull.comments]).toEqual([1, [expect.stringContaining('file=work.js')], []]);
  expect(log).toContain('It takes effect when this job runs again');
});

test('a manual or scheduled run audits, unless it has a base', async () => {
  const { github } = await diverged();
  const [manual, scheduled] = [
    branchEvent(github, 'workflow_dispatch', 'main'),
    branchEvent(github, 'schedule', 'main'),
  ];
  scheduled.payload = { schedule: '0 3 * * 1' };
  expect(await filesFound(github, scheduled)).toEqual(['old.js', 'theirs.js']);
  expect(await filesFound(github, manual, { inputs: { base: 'HEAD~1' } })).toEqual(['theirs.js']);
  expect(await filesFound(github, manual, { inputs: { base: 'main', head: 'work' } })).toEqual(['work.js']);
  const other = await runInProcess(github, branchEvent(github, 'release', 'main'));
  expect([other.code, other.log]).toEqual([1, expect.stringContaining('Set `base`, or `audit: true`')]);
});

test('a comment on a plain issue passes, and says that there was nothing to review', async () => {
  const { github } = await diverged();
  const event = branchEvent(github, 'issue_comment', 'main', { issue: { number: 7 } });
  const { code, outputs, summary, requests } = await runInProcess(github, event);
  expect([code, outputs.status, requests]).toEqual([0, 'pass', []]);
  expect(summary).toContain('nothing to review');
});

test('shards post nothing, and their merge gives one comment and one verdict', async () => {
  const files = Object.fromEntries([...'abcd'].map((name) => [`${name}.js`, faulty(name)]));
  const { github, pull, origin } = await openPull(files, { base: POLICY });
  const event = pullEvent(github, pull);
  const folder = scratchFolder();
  for (const index of [1, 2, 3]) {
    const shard = await runInProcess(github, event, { inputs: { shard: `${index}/3` } });
    expect([shard.code, shard.outputs.status, shard.annotations, pull.comments]).toEqual([0, 'fail', [], []]);
    cpSync(shard.outputs['report-file'], join(folder, `shard-${index}`, 'report.json'));
    // The target branch moves on while the shards wait for runners.
    origin.git('branch', '-f', 'main', origin.git('commit-tree', 'main^{tree}', '-p', 'main', '-m', 'Later'));
  }
  const merge = (inputs = {}, on = event) => runInProcess(github, on, { inputs: { merge: folder, ...inputs } });

  const merged = await merge();
  expect([merged.code, pull.comments.length, pull.threads.length]).toEqual([1, 1, 4]);
  const whole = await runInProcess(github, event, { inputs: { comment: 'none' } });
  expect(merged.report).toEqual(whole.report);
  expect((await merge({ 'fail-on': 'never' })).code).toBe(0);

  const expectIncomplete = async (cause: string, on = event) => {
    const { code, outputs, summary } = await merge({ 'fail-on': 'never', comment: 'none' }, on);
    expect([code, outputs.status, summary]).toEqual([1, 'incomplete', expect.stringContaining(cause)]);
  };
  origin.commit({ 'e.js': sound('e') });
  await expectIncomplete('but this run is for', pullEvent(github, pull));
  rmSync(join(folder, 'shard-2', 'report.json'));
  await expectIncomplete('shard 2/3');
  writeFileSync(join(folder, 'shard-2', 'report.json'), '{"schema_ver');
  await expectIncomplete('not a readable report');
  rmSync(folder, { recursive: true });
  await expectIncomplete('no shard report');
});
