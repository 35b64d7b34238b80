import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { openRepository } from '../../src/change/git.ts';
import { pruneNotes, readEntries, recordVerdict } from '../../src/record/notes.ts';
import { forbidding, numbered } from '../support/change.ts';
import { CLI, ocr, run, start } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { schemaErrors } from '../support/schemas.ts';

const onLinux = process.platform === 'linux' ? test : test.skip;
const POLICY = { '.review-rules.yaml': forbidding('oops') };
const verdictOn = (fingerprint: string) => ({ fingerprint, rule_id: 'team/oops', verdict: 'wrong' as const });

function commitAt(repo: Repo, hours: number, files: Record<string, string>) {
  process.env.GIT_COMMITTER_DATE = new Date(Date.now() - (100 - hours) * 3_600_000).toISOString();
  try {
    return repo.commit(files);
  } finally {
    delete process.env.GIT_COMMITTER_DATE;
  }
}

async function statsIn(folder: string, ...args: string[]) {
  const stats = (await ocr(folder, ['stats', ...args, '--format', 'json'])).json();
  expect(schemaErrors('stats', stats)).toEqual([]);
  return stats.rules.find(({ rule_id }: any) => rule_id === 'team/oops');
}

describe('notes', () => {
  test('hold a review without its code, once a range, and ocr log shows it', async () => {
    const repo = new Repo();
    repo.commit(POLICY);
    repo.commit({ 'a.js': 'oops(private);\n' }, 'Add <b>\n\nFixes #12. See team/app#3, ABC-7 and UTF-8.');
    for (let count = 0; count < 2; count++) await ocr(repo.dir, ['review', '--commit', 'HEAD', '--record']);
    const note = repo.git('notes', '--ref=ocr', 'show');
    expect(schemaErrors('note', JSON.parse(note))).toEqual([]);
    expect(note).not.toContain('private');

    const log = (await ocr(repo.dir, ['log'])).json();
    expect(schemaErrors('log', log)).toEqual([]);
    expect(log.commits).toMatchObject([
      { subject: 'Add <b>', reviews: [{ status: 'fail' }] },
      { parents: [], reviews: [] },
    ]);
    expect(log.commits[0].issues).toEqual([
      { id: '#12', closes: true },
      { id: 'team/app#3', closes: false },
      { id: 'ABC-7', closes: false },
    ]);
    const { stdout } = await ocr(repo.dir, ['log', 'HEAD~..HEAD', '--format', 'markdown']);
    expect(stdout).toMatch(/^- `\w+` Add &lt;b&gt;.*\n.*closes `#12`.*\n.*fail, 1 finding\n.*`a\.js:1`\n$/);
    expect(await ocr(repo.dir, ['log', '--', '--output=x'])).toMatchObject({ status: 2 });
  });

  test('lose nothing to writers at the same time, or to pruning', async () => {
    const repo = new Repo();
    repo.commit();
    const old = JSON.stringify({
      ...verdictOn('old'),
      schema_version: 1,
      type: 'verdict',
      time: '2001-01-01T00:00:00.000Z',
    });
    repo.git('notes', '--ref=ocr', 'add', '-m', old);
    const head = repo.commit();
    repo.git('notes', '--ref=ocr', 'add', '-m', '{"schema_version":2}');
    const repository = await openRepository({ root: repo.dir });
    const names = numbered(12).trim().split('\n');
    const [pruned] = await Promise.all([
      pruneNotes(repository, new Date('2002-01-01')),
      ...names.map((name) => recordVerdict(repository, verdictOn(name))),
    ]);
    const entries = await readEntries(repository);
    expect([pruned, [...entries.keys()]]).toEqual([1, [head]]);
    expect(
      entries
        .get(head)!
        .map((entry: any) => entry.fingerprint)
        .sort(),
    ).toEqual(names.sort());
    expect(repo.git('notes', '--ref=ocr', 'show')).toContain('{"schema_version":2}');
  });

  onLinux('survive a disk that takes nothing, and a killed writer', async () => {
    const repo = new Repo();
    repo.commit({ ...POLICY, 'a.js': 'oops;\n' });
    const record = [CLI, 'review', '--all', '--record'];
    await run(repo.dir, [process.execPath, ...record]);
    const before = repo.git('rev-parse', 'refs/notes/ocr');
    const full = await run(repo.dir, ['sh', '-c', 'ulimit -f 0; "$0" "$@"', process.execPath, ...record]);
    expect([full.status, repo.git('rev-parse', 'refs/notes/ocr')]).toEqual([2, before]);

    for (const delay of [0, 10, 20, 40, 80]) {
      const { child, ended } = start(repo.dir, [process.execPath, ...record]);
      // The note is written after the report is printed.
      child.stdout.once('readable', () => sleep(delay).then(() => child.kill('SIGKILL')));
      await ended;
      expect(JSON.parse(repo.git('notes', '--ref=ocr', 'show')).status).toBe('fail');
    }
    expect(() => repo.git('fsck', '--strict')).not.toThrow();
  });
});

describe('ocr stats', () => {
  test('follows findings through the pushes of a branch, from notes and from reports', async () => {
    const repo = new Repo();
    const base = commitAt(repo, 0, POLICY);
    const reports = join(scratchFolder(), 'ci');
    mkdirSync(reports);
    const push = async (hours: number, text: string) => {
      commitAt(repo, hours, { 'a.js': text });
      const report = await ocr(repo.dir, ['review', '--base', base, '--record', '--format', 'json']);
      writeFileSync(join(reports, `${hours}.json`), report.stdout);
      return report.json();
    };
    await push(1, 'oops(1);\noops(2);\noops(3);\noops(4);\n');
    await push(2, 'oops(1);\noops(2);\noops(3);\noops(4); // ocr-ignore: team/oops wanted\n');
    const { findings } = await push(4, 'oops(2);\noops(3);\noops(4); // ocr-ignore: team/oops wanted\n');
    const expected = { fired: 4, fixed: 1, dismissed: 1, open: 2, median_hours_to_fix: 3, retire: null };
    expect(await statsIn(repo.dir)).toMatchObject(expected);
    expect(await statsIn(repo.dir, reports)).toMatchObject(expected);
    expect(await statsIn(reports, '.')).toMatchObject({ fired: 4, fixed: 1, open: 2 });

    await ocr(repo.dir, ['record', 'verdict', findings[0].fingerprint, 'wrong', 'It is meant']);
    const { stdout } = await ocr(repo.dir, ['stats']);
    expect(stdout).toMatch(/team\/oops +4 +1 +2 +1 +3 h +█{3}▒{6}·{3} +█\n/);
  });

  test("takes no other change's silence for a fix, but sees a line go", async () => {
    const repo = new Repo();
    const base = commitAt(repo, 0, POLICY);
    const record = () => ocr(repo.dir, ['review', '--commit', 'HEAD', '--record']);
    commitAt(repo, 1, { 'a.js': 'oops(1);\noops(2);\n' });
    await record();
    commitAt(repo, 2, { 'b.js': 'fine();\n' });
    await record();
    repo.git('checkout', '-qb', 'other', base);
    commitAt(repo, 3, { 'c.js': 'fine();\n' });
    await record();
    repo.git('checkout', '-q', 'main');
    expect(await statsIn(repo.dir)).toMatchObject({ fired: 2, fixed: 0, open: 2 });
    commitAt(repo, 11, { 'a.js': 'fine();\noops(2);\n' });
    commitAt(repo, 50, {});
    expect(await statsIn(repo.dir)).toMatchObject({ fixed: 1, open: 1, median_hours_to_fix: 10 });
  });

  test('names a rule that is mostly dismissed', async () => {
    const repo = new Repo();
    repo.commit();
    const repository = await openRepository({ root: repo.dir });
    for (const name of 'abcde') await recordVerdict(repository, verdictOn(name));
    expect((await ocr(repo.dir, ['stats'])).stdout).toMatch(/Worth retiring.*\n +team\/oops: 5 of 5 were dismissed/);
  });
});

test('ocr rules test --history shows what a policy change would flag', async () => {
  const repo = new Repo();
  const start = repo.commit(POLICY);
  repo.commit({ 'a.js': 'oops;\n' }, 'First');
  repo.commit({ 'b.js': 'fine;\n' }, 'Second');
  repo.commit({ 'c.js': 'newly;\n' }, 'Third');
  repo.write({ '.review-rules.yaml': forbidding('newly') });
  const { status, stdout } = await ocr(repo.dir, ['rules', 'test', '--history', `${start}..HEAD`]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/First\n +- CRITICAL a\.js:1.*\n\w+ Third\n +\+ CRITICAL c\.js:1/),
  ]);
  expect(stdout).toContain(
    'Over 3 commits, with rules alone, this policy adds 1 finding, drops 1 and newly blocks 1 commit.',
  );
});
