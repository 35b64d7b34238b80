import { describe, expect, test } from '@jest/globals';
import { dueGroups, lineComment } from '../../src/github/line-comments.ts';
import { readMarker } from '../../src/github/markers.ts';
import { secondsToWait } from '../../src/github/retry.ts';
import { STICKY, compareWithLastPush, stickyBody } from '../../src/github/sticky.ts';
import { stateOf } from '../../src/github/tracking.ts';
import { aFinding, aReport, toHtml } from '../support/report.ts';

describe('what became of a finding', () => {
  const [old, added] = [aFinding({ line: 1 }), aFinding({ line: 2 })];
  const broken = aReport({ problems: [{ message: 'Crashed.', remedy: '', blocking: true }] });

  test('it is not fixed unless it was looked for again', () => {
    const skipped = [{ file: old.file, reason: 'too large', blocking: true }];
    expect(stateOf(old, aReport())).toBe('fixed');
    expect(stateOf(old, broken)).toBe('unknown');
    expect(stateOf(old, aReport({ coverage: { hunks: 1, rules: 0, model: 0, skipped } }))).toBe('unknown');
    expect(stateOf({ ...old, source: 'model' }, aReport({ model: { state: 'partial' } }))).toBe('unknown');
    expect(stateOf(old, aReport({ suppressed: [{ finding: old, reason: '', added: true, honoured: true }] }))).toBe(
      'dismissed',
    );
  });

  test("the model's own finding is not fixed by a model that failed the exam, or that skipped its file", () => {
    const ref = { ...old, source: 'model' as const, rule_id: 'model/logic' };
    const model = { state: 'complete' as const };
    const coverage = { hunks: 1, rules: 1, model: 0, skipped: [{ file: old.file, reason: 'its answer was cut off' }] };
    expect(stateOf(ref, aReport({ model }))).toBe('fixed');
    expect(stateOf(ref, aReport({ model, coverage }))).toBe('unknown');
    expect(stateOf(ref, aReport({ model: { ...model, exam: { state: 'failed', right: 0, pairs: 4 } } }))).toBe(
      'unknown',
    );
  });

  test('the comparison outlasts an incomplete run and a second run on one commit', () => {
    const first = compareWithLastPush(aReport({ findings: [old] }), 'a');
    const second = compareWithLastPush(broken, 'b', first.state);
    const third = compareWithLastPush(aReport({ findings: [added] }), 'c', second.state);
    expect([first.progress, second.progress]).toEqual([undefined, { fresh: [], fixed: [] }]);
    expect(third.progress).toMatchObject({ fresh: [added.fingerprint], fixed: [{ fingerprint: old.fingerprint }] });
    expect(compareWithLastPush(aReport({ findings: [added] }), 'c', third.state)).toEqual(third);
  });

  test.each([300, 5000])('a comment on %i findings fits, with its marker and verdict', (count) => {
    const report = aReport({ findings: Array.from({ length: count }, (_, i) => aFinding({ line: i + 1 })) });
    const body = stickyBody(report, 'c', compareWithLastPush(report, 'a').state, {});
    expect(body.length).toBeLessThanOrEqual(65_536);
    expect(body).toContain(`Failed: ${count} critical`);
    expect(readMarker({ id: '', body, author: null, viewerDidAuthor: true }, STICKY, 'c')?.head).toBe('a');
  });
});

describe('line comments', () => {
  const placement = { max_comments: 2, hunks: [{ file: 'src/export.js', start_line: 10, end_line: 50 }] };

  test('the worst come first, repeats are one, and a line of an earlier commit or outside the diff gets none', () => {
    const findings = [
      aFinding({ severity: 'MEDIUM', message: 'over the limit' }),
      aFinding({ severity: 'HIGH', message: 'second', line: 30 }),
      aFinding({ line: 11 }),
      aFinding({ line: 12 }),
      aFinding({ line: 51, message: 'outside' }),
      aFinding({ line: 13, message: 'deleted since', commit: 'a'.repeat(40) }),
      aFinding({ severity: 'HIGH', message: "the model's", line: 20, source: 'model' }),
    ];
    const report = aReport({ findings, placement });
    const groups = dueGroups(report, new Set());
    expect(groups.map((group) => group.map(({ line }) => line))).toEqual([[11, 12], [30]]);
    expect(dueGroups(report, new Set(groups.flat().map(({ fingerprint }) => fingerprint)))).toEqual([]);
  });

  test("the model's finding is marked as the model's, and offers its fix", () => {
    const finding = aFinding({ source: 'model', fix: { start_line: 42, end_line: 42, text: 'run(name);' } });
    const { body }: any = lineComment([finding], aReport({ placement }), 'c');
    expect(body).toMatch(/_\(model\)_[^]*```suggestion\nrun\(name\);\n```[^]*A language model found this/);
  });

  test('a suggestion sits on exactly the lines that it replaces, in a fence that it cannot close', () => {
    const commentFor = (fix: any): any => lineComment([aFinding({ fix })], aReport({ placement }), 'c');
    const ranged = commentFor({ start_line: 41, end_line: 43, text: '```\n<img>' });
    expect(ranged).toMatchObject({ start_line: 41, line: 43, start_side: 'RIGHT' });
    expect(toHtml(ranged.body)).toContain('<code class="language-suggestion">```\n&lt;img&gt;\n</code>');
    expect(commentFor({ start_line: 42, end_line: 42, text: '' }).body).toContain('```suggestion\n```');
    const crossing = commentFor({ start_line: 42, end_line: 51, text: 'x' });
    expect([crossing.line, crossing.body.includes('```suggestion')]).toEqual([42, false]);
  });
});

test('waits follow what GitHub asks for', () => {
  const wait = (status: number, message: string, headers = {}) =>
    secondsToWait({ status, message, response: { headers } }, 1);
  const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 600) };
  expect(wait(403, 'secondary rate limit', { 'retry-after': '7' })).toBe(7);
  expect(wait(403, 'API rate limit exceeded', spent)).toBeGreaterThan(500);
  expect(wait(429, 'Too many')).toBe(120);
  for (const type of ['RATE_LIMITED', 'RATE_LIMIT'])
    expect(secondsToWait({ message: '', errors: [{ type }] }, 0)).toBe(60);
  expect(wait(502, 'Bad gateway')).toBe(2);
  expect(wait(403, 'Resource not accessible by integration')).toBeUndefined();
  expect(wait(422, 'Line could not be resolved')).toBeUndefined();
});
