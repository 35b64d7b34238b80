import { beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Target } from '../../src/change/target.ts';
import type { Report } from '../../src/core/report.ts';
import { mergeReports } from '../../src/review/merge.ts';
import { parseShard, shareOf } from '../../src/review/shard.ts';
import { INJECTION, LAST_COMMIT, numbered, places, reviewIn } from '../support/change.ts';
import { Repo } from '../support/repo.ts';

const repo = new Repo();
const indexes = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
const shardsOf = (count: number, request = {}) =>
  Promise.all(indexes(count).map((index) => reviewIn(repo.dir, { shard: { index, count }, ...request })));

beforeAll(() => {
  const moved = INJECTION.replace('ls', 'du');
  repo.commit({ 'from.js': numbered(30) + moved });
  const ignored = INJECTION.replace('folder);', 'folder); // ocr-ignore: security/command-injection fine');
  const copies = indexes(9).map((at) => [`${at}.js`, numbered((at * 7) % 5, 'x') + (at % 4 ? INJECTION : ignored)]);
  repo.commit({ 'from.js': numbered(30), 'to.js': moved, 'a.png': Buffer.from([0, 1]), ...Object.fromEntries(copies) });
});

test('a shard is written i/n', () => {
  expect(parseShard(' 2 / 8 ')).toEqual({ index: 2, count: 8 });
  for (const text of ['0/2', '3/2', '2', '1/0', '-1/2', '1.5/2', '1/999'])
    expect(() => parseShard(text)).toThrow('not a shard');
});

test('shares hold each item once, and differ by no more than the heaviest', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 1000 }), { maxLength: 200, size: 'max' }),
      fc.integer({ min: 1, max: 9 }),
      (weights, count) => {
        const shares = indexes(count).map((index) => shareOf([...weights.keys()], weights, { index, count }));
        expect(shares.flat().sort((a, b) => a - b)).toEqual([...weights.keys()]);
        const loads = shares.map((share) => share.reduce((sum, at) => sum + weights[at]!, 0));
        expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(Math.max(0, ...weights));
      },
    ),
    { seed: 1 },
  );
});

describe.each<Target>([LAST_COMMIT, { kind: 'all', head: 'HEAD' }])('the shards of $kind', (target) => {
  test.each([
    [1, true],
    [4, true],
    [3, false],
    [15, true],
  ])('give the whole report when there are %i', async (count, trustAddedSuppressions) => {
    const request = { target, trustAddedSuppressions };
    const whole = await reviewIn(repo.dir, request);
    expect(places(whole)).toContain('1.js:5 security/command-injection');
    expect(places(whole).includes('to.js:3 security/command-injection')).toBe(target.kind === 'all');
    const stored = JSON.parse(JSON.stringify(await shardsOf(count, request)));
    expect(mergeReports(stored.reverse())).toEqual(whole);
  });
});

test('a merge with a missing, repeated, foreign or failed shard is incomplete', async () => {
  const calm = { failOn: 'never' } as const;
  const [first, second] = (await shardsOf(2, calm)) as [Report, Report];
  const other = (request: object) => reviewIn(repo.dir, { ...calm, shard: { index: 2, count: 2 }, ...request });
  expect(mergeReports([first, second]).status).toBe('pass');
  const cases: [Report[], string][] = [
    [[], 'no shard reports'],
    [[first], 'No report came from shard 2/2'],
    [[first, first, second], 'twice'],
    [[first, second, await reviewIn(repo.dir, calm)], 'not that of a shard'],
    [[first, await other({ target: { kind: 'commit', commit: 'HEAD~' } })], 'other commits'],
    [[first, await other({ shard: { index: 2, count: 3 } })], 'other commits'],
    [[first, await other({ failOn: 'low' })], 'other commits'],
    [[await other({ target: { kind: 'commit', commit: 'absent' } }), first], 'is not a commit'],
  ];
  for (const [reports, cause] of cases) {
    const merged = mergeReports(reports);
    expect([merged.status, JSON.stringify(merged.problems)]).toEqual(['incomplete', expect.stringContaining(cause)]);
  }
});
