import { describe, expect, test } from '@jest/globals';
import { mergeReports } from '../../src/review/merge.ts';
import type { ReviewRequest } from '../../src/review/request.ts';
import { INJECTION, TOKEN, numbered, places, reviewIn } from '../support/change.ts';
import { Repo } from '../support/repo.ts';

type Files = Parameters<Repo['commit']>[0];

function branch(base: Files, ...commits: Files[]) {
  const repo = new Repo();
  repo.commit(base);
  repo.git('checkout', '-qb', 'topic');
  const ids = commits.map((files) => repo.commit(files));
  const review = (request: Partial<ReviewRequest> = {}) =>
    reviewIn(repo.dir, { target: { kind: 'range', base: 'main', head: 'topic' }, ...request });
  return { repo, ids, review };
}

const ENV = `TOKEN=${TOKEN}\n`;

describe('a secret in an earlier commit', () => {
  test.each<[string, Files, Files]>([
    ['its file is deleted', {}, { '.env': null }],
    ['its line is replaced', {}, { '.env': 'TOKEN=\n' }],
    ['its file is restored', { '.env': 'A=1\n' }, { '.env': 'A=1\n' }],
  ])('is reported, under the same fingerprint, when %s', async (_name, base, removal) => {
    const { repo, ids, review } = branch(base, { '.env': ENV });
    const [first] = (await review()).findings;
    repo.commit(removal);
    const report = await review();
    expect(report.status).toBe('fail');
    expect(report.findings).toMatchObject([{ file: '.env', line: 1, commit: ids[0], fingerprint: first!.fingerprint }]);
    expect(JSON.stringify(report)).not.toContain(TOKEN.slice(4, 14));
  });

  test('is reported once, at the head, while the head still holds it', async () => {
    const { review } = branch({}, { '.env': ENV }, { '.env': `A=1\n${ENV}` }, { '.env': null, 'a.sh': `#\n\n${ENV}` });
    const { findings } = await review();
    expect(findings.map(({ file, commit }) => [file, commit])).toEqual([['a.sh', undefined]]);
  });

  test("is not the branch's own if the base had it, and another fault can be mended", async () => {
    const { review } = branch(
      { '.env': ENV, 'b.env': ENV.replace('ghp', 'gho') },
      { '.env': `A=1\n${ENV}`, 'b.env': `A=1\n${ENV.replace('ghp', 'gho')}`, 'a.js': INJECTION },
      { '.env': ENV, 'b.env': null, 'a.js': 'safe();\n' },
    );
    expect(await review()).toMatchObject({ status: 'pass', findings: [] });
  });

  test('is found in a merge commit, but not in what the merge brings from the target branch', async () => {
    const { repo, review } = branch({}, { 'a.txt': 'a\n' });
    repo.git('checkout', '-q', 'main');
    repo.commit({ 'theirs.env': ENV.replace('ghp', 'gho') });
    repo.commit({ 'theirs.env': null, 'b.txt': 'b\n' });
    repo.git('checkout', '-q', 'topic');
    repo.git('merge', '-q', '--no-commit', 'main');
    const merge = repo.commit({ '.env': ENV });
    repo.commit({ '.env': null });
    expect((await review()).findings).toMatchObject([{ file: '.env', commit: merge }]);
  });

  test('is masked where the head repeats it', async () => {
    const faulty = INJECTION.replace("'ls '", "'unzip -P hunter2x '");
    const { review } = branch({}, { 'a.py': "password = 'hunter2x'\n" }, { 'a.py': null, 'a.js': faulty });
    const report = await review();
    expect(places(report)).toEqual(['a.js:3 security/command-injection', 'a.py:1 security/hardcoded-password']);
    expect(JSON.stringify(report)).not.toContain('hunter2x');
  });

  test('is reported by one shard', async () => {
    const others = { 'a.js': numbered(3), 'b.js': numbered(4) };
    const { review } = branch(
      {},
      { '.env': ENV, 'a.js': `// ${TOKEN.replace('ghp', 'gho')}\n` },
      { '.env': null, ...others },
    );
    const shards = await Promise.all([1, 2].map((index) => review({ shard: { index, count: 2 } })));
    const { findings } = await review();
    expect([findings.length, mergeReports(shards).findings]).toEqual([2, findings]);
  });

  test("outside the policy's scope is left alone", async () => {
    const { review } = branch(
      { '.review-rules.yaml': 'scope: { exclude: [old/] }' },
      { 'old/.env': ENV },
      { 'old/.env': null },
    );
    expect((await review()).findings).toEqual([]);
  });
});

describe('a fingerprint', () => {
  test('follows its file through renames, and a copy has its own', async () => {
    const { repo, review } = branch({}, { 'm.js': INJECTION });
    const { fingerprint } = (await review()).findings[0]!;
    repo.commit({ 'm.js': null, 'n.js': INJECTION });
    repo.commit({ 'n.js': null, 'o.js': INJECTION });
    repo.commit({ 'a.js': INJECTION });
    const { findings } = await review();
    const known = findings.filter((each) =>
      [each.fingerprint, ...(each.former_fingerprints ?? [])].includes(fingerprint),
    );
    expect([findings.length, known.map(({ file }) => file)]).toEqual([2, ['o.js']]);
  });

  test('of a weak password is not taken over by the one that replaces it', async () => {
    const { repo, review } = branch({}, { 'a.py': "password = 'hunter2'\n" });
    const { fingerprint } = (await review()).findings[0]!;
    repo.commit({ 'a.py': "password = 'tiger77'\n" });
    const current = (await review()).findings.filter(({ commit }) => !commit);
    expect(current.map((each) => each.fingerprint === fingerprint)).toEqual([false]);
  });
});
