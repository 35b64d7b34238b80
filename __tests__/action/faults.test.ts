import { expect, test } from '@jest/globals';
import { checkOut, openPull, pullEvent, runAction, runInProcess } from '../support/github/runner.ts';
import type { Fault } from '../support/github/server.ts';
import { POLICY, faulty, sound } from './fixtures.ts';

const badPull = () => openPull({ 'a.js': faulty('one') }, { base: POLICY });
const THROTTLED = { status: 403, headers: { 'retry-after': '1' }, body: { message: 'secondary rate limit' } };
const NOTHING_LEFT = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' };

test.each<[string, Fault[]]>([
  [
    'posts that had landed',
    [
      { route: /^POST \/issues/, landed: true, status: 502 },
      { route: /^POST \/pulls/, landed: true, cut: 'at once' },
    ],
  ],
  [
    'rate limits',
    [
      ...['RATE_LIMITED', 'RATE_LIMIT'].map((type) => ({
        route: /^query/,
        status: 200,
        headers: NOTHING_LEFT,
        body: { errors: [{ type, message: 'x' }] },
      })),
      { route: /^POST \/pulls/, ...THROTTLED },
    ],
  ],
  [
    'answers that break off',
    [
      { route: /compare/, cut: 'in the body' },
      { route: /^query/, cut: 'in the body' },
      { route: /^POST \/issues/, landed: true, cut: 'in the body' },
    ],
  ],
])('after %s each comment is there once', async (_, faults) => {
  const { github, pull } = await badPull();
  github.faults = faults;
  const { code, log, outputs } = await runAction(github, pullEvent(github, pull));
  expect(faults.map(({ times }) => times)).toEqual(faults.map(() => 0));
  expect([code, pull.comments.length, pull.reviews.length, pull.threads.length]).toEqual([1, 1, 1, 1]);
  expect(outputs['comment-url']).toContain('issuecomment');
  expect(log).not.toMatch(/could not|did not/);
});

test('writes are a second apart, retries wait ever longer, and a stated wait is kept', async () => {
  const { github, pull } = await badPull();
  github.faults = [
    { route: /compare/, times: 3, status: 502 },
    { route: /^query/, ...THROTTLED, headers: { 'retry-after': '7' } },
  ];
  expect((await runInProcess(github, pullEvent(github, pull))).waits).toEqual([1, 2, 4, 7, 1]);
});

test('many findings make one review of five comments', async () => {
  const { github, pull } = await openPull({ 'a.js': [...'abcdefghijklmnop'].map(faulty).join('') }, { base: POLICY });
  const { requests, annotations } = await runAction(github, pullEvent(github, pull));
  expect([pull.reviews.length, pull.threads.length, annotations.length]).toEqual([1, 5, 9]);
  expect(requests).toHaveLength(6);
});

test('a review that GitHub rejects leaves the finding in the sticky comment and an annotation', async () => {
  const { github, pull } = await badPull();
  github.faults = [{ route: /^POST \/pulls/, status: 422, body: { message: 'Line could not be resolved' } }];
  const { code, annotations } = await runAction(github, pullEvent(github, pull));
  expect([code, annotations.length, pull.threads]).toEqual([1, 1, []]);
  expect(pull.comments[0].body).toContain('one is passed to unsafe');
});

test('with the API cut off, git finds the range and the verdict stands', async () => {
  const { github, pull, origin } = await badPull();
  const bad = pullEvent(github, pull);
  origin.commit({ 'a.js': sound('one') });
  github.faults = [{ route: /./, times: Infinity, cut: 'at once' }];
  const [failed, passed] = await Promise.all([runAction(github, bad), runAction(github, pullEvent(github, pull))]);
  expect([failed.code, failed.outputs.status, failed.annotations.length]).toEqual([1, 'fail', 1]);
  expect(failed.summary).toMatch(/Dismissals could not be read[^]*comments could not/);
  expect([passed.code, passed.outputs.status]).toEqual([0, 'pass']);
});

test('a spent hourly limit is not waited for, and a summary that cannot be written changes nothing', async () => {
  const { github, pull } = await openPull({ 'a.js': sound('one') });
  github.faults = [{ route: /./, times: Infinity, ...THROTTLED, headers: { 'retry-after': '3000' } }];
  const env = { GITHUB_STEP_SUMMARY: github.origin.dir };
  const { code, log, requests } = await runAction(github, pullEvent(github, pull), { env });
  expect([code, requests.length]).toEqual([0, 2]);
  expect(log).toContain('The job summary could not be written');
});

test('commits that cannot be had make the review incomplete, and nothing is marked fixed', async () => {
  const { github, pull } = await badPull();
  const event = pullEvent(github, pull);
  await runAction(github, event);
  const workspace = checkOut(github, event);
  workspace.git('remote', 'set-url', 'origin', `${github.url}/gone`);
  const { code, outputs } = await runAction(github, event, { workspace, inputs: { 'fail-on': 'never' } });
  expect([code, outputs.status]).toEqual([1, 'incomplete']);
  expect(pull.comments).toMatchObject([{ body: expect.stringMatching(/Incomplete[^]*could not be fetched/) }]);
  expect(JSON.stringify(pull)).not.toMatch(/fixed/i);
});

test('a slow run on an older commit never overwrites a newer result', async () => {
  const { github, pull, origin } = await badPull();
  const older = pullEvent(github, pull);
  const overtake = async () => {
    origin.commit({ 'a.js': sound('one') });
    await runAction(github, pullEvent(github, pull));
  };
  // The first is overtaken while it waits to retry, and the second before it starts to publish.
  github.faults = [{ route: /^POST \/issues/, meanwhile: overtake, ...THROTTLED }];
  for (let run = 0; run < 2; run++) {
    const { code, summary } = await runAction(github, older);
    expect([code, summary]).toEqual([1, expect.stringContaining('moved on')]);
    expect(pull).toMatchObject({ comments: [{ body: expect.stringContaining('Passed') }], threads: [] });
  }
});

test('two simultaneous runs leave one sticky comment and one thread', async () => {
  const { github, pull } = await badPull();
  const event = pullEvent(github, pull);
  // Each request waits for the other run's, so both have read before either writes.
  github.faults = [/^POST \/issues/, /^POST \/pulls/].map((route) => {
    let release: (() => void) | undefined;
    const meanwhile = () => (release ? release() : new Promise<void>((done) => (release = done)));
    return { route, times: 2, meanwhile };
  });
  const runs = await Promise.all([runAction(github, event), runAction(github, event)]);
  expect([pull.reviews.length, pull.comments.length, pull.threads.length]).toEqual([2, 1, 1]);
  for (const { log, outputs } of runs) {
    expect(log).not.toContain('could not');
    expect(outputs['comment-url']).toMatch(new RegExp(`issuecomment-${pull.comments[0].id}$`));
  }
});

test('a duplicate thread with a reply stays', async () => {
  const { github, pull } = await badPull();
  await runAction(github, pullEvent(github, pull));
  const copy = { ...pull.threads[0], id: github.nextId(), comments: [] };
  github.say(copy.comments, 'github-actions', pull.threads[0].comments[0].body);
  github.say(copy.comments, 'maintainer', 'Is it?');
  pull.threads.push(copy);
  await runAction(github, pullEvent(github, pull));
  expect(pull.threads).toHaveLength(2);
});

test.each([
  [{ 'fail-on': 'hgih' }, /`fail-on` cannot be "hgih".*critical, high/],
  [{ audit: 'yes' }, /`audit` cannot be "yes"/],
  [{ 'max-tokens': '8k' }, /`max-tokens` cannot be "8k"/],
  [{ baseline: 'report.json' }, /`baseline` is for audits/],
  [{ baseline: 'absent.json', audit: 'true' }, /absent\.json is not a readable report/],
  [{ import: 'a.sarif', merge: 'reports' }, /takes no `import`/],
  [{ budget: '5m' }, /`budget` cannot be "5m"/],
  [{ shard: '3/2' }, /"3\/2" is not a shard/],
  [{ shard: '1/2', merge: 'reports' }, /both set/],
  [{ model: 'no-such-model' }, /no-such-model/],
  [{ base: 'no-such-branch' }, /no-such-branch/],
])('the inputs %j fail with the cause, and do not look clean', async (inputs, cause) => {
  const { github, pull } = await openPull({ 'a.js': sound('one') });
  const { code, outputs, log } = await runInProcess(github, pullEvent(github, pull), { inputs });
  expect([code, outputs.status, log]).toEqual([1, 'incomplete', expect.stringMatching(cause)]);
});
