import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { branchEvent, openPull, pullEvent, pushEvent, runAction } from '../support/github/runner.ts';
import { reportErrors, sarifErrors } from '../support/schemas.ts';
import { INJECTION, NO_INJECTION, POLICY, faulty, sound } from './fixtures.ts';

test('a bad pull request gets one comment and fails, and its fix updates that comment and passes', async () => {
  const { github, pull, origin } = await openPull({ 'src/export.js': INJECTION });
  const bad = await runAction(github, pullEvent(github, pull));
  expect(bad.code).toBe(1);
  expect(bad.outputs).toMatchObject({ status: 'fail', 'critical-count': '1', 'high-count': '0' });
  expect(JSON.parse(bad.outputs.result)).toEqual({
    status: 'fail',
    summary: expect.stringContaining('1 critical'),
    critical_count: 1,
    high_count: 0,
    medium_count: 0,
    low_count: 0,
  });
  expect(bad.outputs['comment-url']).toContain(`#issuecomment-${pull.comments[0].id}`);
  expect(pull.comments[0].body).toContain(`/blob/${github.sha('work')}/src/export.js#L5`);
  expect(pull.threads).toMatchObject([{ path: 'src/export.js', line: 5 }]);
  expect(bad.annotations).toEqual([]);
  expect(bad.summary).toContain('Failed: 1 critical');
  expect(reportErrors(bad.report)).toEqual([]);
  expect(sarifErrors(JSON.parse(readFileSync(bad.outputs['sarif-file'], 'utf8')))).toEqual([]);

  origin.commit({ 'src/export.js': NO_INJECTION });
  const good = await runAction(github, pullEvent(github, pull));
  expect([good.code, good.outputs.status, good.outputs['comment-url']]).toEqual([
    0,
    'pass',
    bad.outputs['comment-url'],
  ]);
  expect(pull.comments).toMatchObject([{ body: expect.stringMatching(/Passed: no findings[^]*1 fixed/) }]);
  // This token may not resolve a thread, and that is no error.
  expect(pull.threads).toMatchObject([{ resolved: false, comments: [{ body: expect.stringContaining('Fixed') }] }]);
  expect(good.log).not.toMatch(/^::(error|warning|notice)/m);
});

test("a pull request's life ends with one sticky comment and no repeated line comment", async () => {
  const { github, pull, origin } = await openPull({ 'a.js': faulty('one') + faulty('two') }, { base: POLICY });
  const run = async (event = pullEvent(github, pull)) => {
    const result = await runAction(github, event, { inputs: { 'github-token': 'contents-token' } });
    expect(result.requests.length).toBeLessThanOrEqual(10);
    expect([pull.comments.length, pull.reviews.length, pull.threads.length]).toEqual([1, 1, 2]);
    return { ...result, sticky: pull.comments[0].body };
  };

  const opened = await run();
  const [one, two] = pull.threads;
  expect(opened.sticky).toMatch(/Failed: 2 critical[^]*takes effect when this job runs again/);
  expect(one.comments[0].body).toMatch(/```suggestion\n {2}return safe\(one\);\n```[^]*Wrong if[^]*Evidence/);
  expect((await run()).requests.filter((route) => !/^(GET|query)/.test(route))).toEqual([]);

  origin.commit({ 'a.js': sound('one') + faulty('two') });
  expect((await run()).sticky).toMatch(/Failed: 1 critical[^]*Since the last push: \*\*1 fixed/);
  expect([one.resolved, two.resolved]).toEqual([true, false]);

  origin.git('checkout', '-q', 'main');
  origin.commit({ 'theirs.js': faulty('theirs') });
  origin.git('rebase', '-q', 'main', 'work');
  const rebased = await run();
  expect(rebased.report.findings).toMatchObject([{ fingerprint: opened.report.findings[1].fingerprint }]);
  expect(rebased.sticky).not.toContain('Since the last push');

  const reformatted = 'function use_two( two )\n{\n\treturn unsafe( two );\n}\n';
  origin.commit({ 'a.js': `// Moved up.\n\n${reformatted}${sound('one')}` });
  expect((await run()).sticky).not.toContain('Since the last push');

  github.say(two.comments, 'maintainer', '/ocr dismiss two is a constant');
  const dismissed = await run();
  expect([dismissed.code, dismissed.outputs['critical-count'], two.resolved]).toEqual([0, '0', true]);
  expect(dismissed.sticky).toContain('Dismissed by **maintainer**: two is a constant');

  origin.git('reset', '-q', '--soft', 'main');
  origin.commit({}, 'Squashed');
  expect(await run()).toMatchObject({ code: 0, sticky: expect.stringContaining('Dismissed by **maintainer**') });

  // The queue squashes it into a commit that GitHub ties to no pull request.
  const before = github.sha('main');
  const queue = `gh-readonly-queue/main/pr-1-${before}`;
  origin.git('branch', queue, origin.git('commit-tree', 'work^{tree}', '-p', 'main', '-m', 'Queued'));
  const merge_group = { base_sha: before, head_sha: github.sha(queue), head_ref: `refs/heads/${queue}` };
  const queued = await run(branchEvent(github, 'merge_group', queue, { merge_group }));
  expect([queued.code, queued.report.dismissed.length]).toEqual([0, 1]);

  // The push that follows ends with someone else's commit.
  origin.git('checkout', '-q', '-B', 'main', queue);
  pull.landed.push(github.sha('main'));
  origin.commit({ 'later.js': sound('later') });
  const pushed = await run(pushEvent(github, 'main', before));
  expect([pushed.code, pushed.summary]).toEqual([0, expect.stringContaining('Dismissed by **maintainer**')]);
}, 240_000);

test('a finding that comes back reopens its thread, and a new one is marked', async () => {
  const { github, pull, origin } = await openPull({ 'a.js': faulty('one') }, { base: POLICY });
  const run = () => runAction(github, pullEvent(github, pull), { inputs: { 'github-token': 'contents-token' } });
  await run();
  const [{ body }] = pull.threads[0].comments;
  origin.commit({ 'a.js': sound('one') });
  await run();
  origin.commit({ 'a.js': faulty('one'), 'b.js': faulty('two') });
  await run();
  expect(pull.threads).toMatchObject([{ resolved: false, comments: [{ body }] }, { path: 'b.js' }]);
  expect(pull.comments[0].body).toMatch(/2 new[^]*two is passed to unsafe 🆕/);
});
