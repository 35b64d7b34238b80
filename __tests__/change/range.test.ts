import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { openRepository } from '../../src/change/git.ts';
import { readHead, searchHead } from '../../src/change/head.ts';
import { readTexts } from '../../src/change/objects.ts';
import { missingBlobs } from '../../src/change/partial.ts';
import type { Target } from '../../src/change/target.ts';
import { readChange } from '../../src/review/open.ts';
import { LAST_COMMIT, edits, filesIn, reviewIn } from '../support/change.ts';
import { GIT_ENV, Repo, scratchFolder } from '../support/repo.ts';

const range = (base: string, head = 'HEAD'): Target => ({ kind: 'range', base, head });

/** A branch, and a target that has moved on. */
function diverged(length = 1) {
  const repo = new Repo();
  for (let at = 0; at < 3; at++) repo.commit({ 'old.js': `${at}\n` });
  const fork = repo.git('rev-parse', 'HEAD');
  repo.git('checkout', '-qb', 'topic');
  const head = repo.commit({ 'mine.js': 'mine\n' });
  repo.git('checkout', '-q', 'main');
  for (let at = 0; at < length; at++) repo.commit({ 'theirs.js': `${at}\n` });
  return { repo, fork, head, tip: repo.git('rev-parse', 'HEAD') };
}

function cloneOf(origin: Repo, ...options: string[]) {
  const clone = new Repo();
  clone.dir = scratchFolder();
  clone.git('clone', '-q', ...options, pathToFileURL(origin.dir).href, '.');
  return clone;
}

const MINE = { 'mine.js': ['+1 mine'] };

describe('targets', () => {
  test('a range starts at the merge base, and reads no file of the work tree', async () => {
    const { repo } = diverged();
    repo.write({ 'mine.js': 'other\n' });
    expect(edits(await filesIn(repo.dir, range('main', 'topic')))).toEqual(MINE);
  });

  test('the staged change is the index, before the first commit too', async () => {
    const repo = new Repo();
    repo.write({ 'src/a.js': 'staged\n', 'later.js': 'a\n' });
    repo.git('add', 'src');
    repo.git('add', '-N', 'later.js');
    repo.write({ 'src/a.js': 'not staged\n' });
    const { change } = await readChange({ folder: join(repo.dir, 'src'), target: { kind: 'staged' } });
    expect(edits(change.files)).toEqual({ 'src/a.js': ['+1 staged'] });
    expect(await readHead(change, 'src/a.js')).toBe('staged\n');
  });

  test('a first commit, a merge, the whole tree, a linked work tree and a bare clone', async () => {
    const { repo } = diverged();
    expect(edits(await filesIn(repo.dir, { kind: 'commit', commit: 'topic~3' }))).toEqual({ 'old.js': ['+1 0'] });
    repo.git('merge', '-q', '--no-edit', 'topic');
    expect(edits(await filesIn(repo.dir))).toEqual(MINE);
    expect(edits(await filesIn(repo.dir, { kind: 'all', head: 'topic' }))).toEqual({ ...MINE, 'old.js': ['+1 2'] });
    const linked = join(scratchFolder(), 'linked');
    repo.git('worktree', 'add', '-q', linked, 'topic');
    expect(edits(await filesIn(linked))).toEqual(MINE);
    expect(edits(await filesIn(cloneOf(repo, '--bare').dir))).toEqual(MINE);
  });

  test('a repository with SHA-256 names', async () => {
    const repo = new Repo();
    repo.dir = scratchFolder();
    repo.git('init', '-q', '--object-format=sha256');
    repo.commit({ 'mine.js': 'mine\n' });
    expect(edits(await filesIn(repo.dir))).toEqual(MINE);
  });

  test('a look-up in the head reaches its commit and nothing else', async () => {
    const repo = new Repo();
    repo.commit({ 'a b.js': 'one\r\ntotal()\r\nsubtotal()\r\n' });
    repo.commit({ 'c.js': 'totals\n-total\n' });
    repo.write({ 'untracked.js': 'total\n' });
    const { change } = await readChange({ folder: repo.dir, target: LAST_COMMIT });
    expect(await searchHead(change, 'total', 5)).toEqual([
      { path: 'a b.js', line: 2, text: 'total()' },
      { path: 'c.js', line: 2, text: '-total' },
    ]);
    expect(await searchHead(change, '-x', 5)).toEqual([]);
    expect(await readHead(change, 'a b.js')).toBe('one\ntotal()\nsubtotal()\n');
    for (const path of ['untracked.js', '../x', '/etc/hostname', '.git/config', '', 'x\nHEAD:a b.js', 'a 1']) {
      expect(await readHead(change, path)).toBeNull();
    }
  });
});

describe('what cannot be had is incomplete, with its cause', () => {
  test.each(['mian', '--output=x', '-h', '', 'HEAD\nHEAD', 'f'.repeat(40), 'HEAD~99'])('the base %j', async (base) => {
    const report = await reviewIn(diverged().repo.dir, { target: range(base) });
    expect(report.status).toBe('incomplete');
    expect(report.problems).toEqual([
      {
        message: expect.stringContaining(`${JSON.stringify(base)} is not a commit`),
        remedy: expect.stringContaining('fetch'),
        blocking: true,
      },
    ]);
  });

  test('unrelated histories, a conflict, a missing blob and a folder that is no repository', async () => {
    const { repo } = diverged();
    const cause = async (folder: string, target: Target) => {
      const report = await reviewIn(folder, { target });
      expect(report.status).toBe('incomplete');
      return JSON.stringify([report.problems, report.coverage.skipped]);
    };
    const orphan = repo.git('commit-tree', '-m', 'Other', 'HEAD^{tree}');
    expect(await cause(repo.dir, range(orphan))).toContain('no history in common');
    repo.git('update-index', '--add', '--cacheinfo', `100644,${'4'.repeat(40)},lost.js`);
    expect(await cause(repo.dir, { kind: 'staged' })).toContain('missing from the clone');
    repo.commit({ 'mine.js': 'clash\n' });
    expect(() => repo.git('merge', 'topic')).toThrow();
    expect(await cause(repo.dir, { kind: 'staged' })).toContain('mine.js has an unresolved conflict');
    expect(await cause(scratchFolder(), LAST_COMMIT)).toContain('not in a git repository');
  });

  test('a shallow clone whose remote has gone', async () => {
    const { repo, tip } = diverged();
    const clone = cloneOf(repo, '--depth=1', '-b', 'topic');
    clone.git('remote', 'set-url', 'origin', join(scratchFolder(), 'gone'));
    const report = await reviewIn(clone.dir, { target: range(tip) });
    expect(report).toMatchObject({
      status: 'incomplete',
      problems: [{ message: expect.stringContaining('could not be fetched') }],
    });
  });
});

describe('fetching', () => {
  test('a shallow clone gets a distant merge base, and keeps its refs', async () => {
    const { repo, fork, tip } = diverged(25);
    for (const base of [tip, 'main', 'origin/main']) {
      const clone = cloneOf(repo, '--depth=1', '-b', 'topic');
      const refs = clone.git('show-ref');
      const { change } = await readChange({ folder: clone.dir, target: range(base), gitEnv: GIT_ENV });
      expect([change.base, edits(change.files)]).toEqual([fork, MINE]);
      expect(clone.git('show-ref')).toBe(refs);
    }
  });

  test("with a known merge base, a shallow clone gets the range's commits and takes none of the target's for them", async () => {
    const { repo, tip } = diverged(25);
    repo.git('checkout', '-q', 'topic');
    repo.git('merge', '-q', '--no-edit', 'main');
    const head = repo.commit();
    const clone = cloneOf(repo, '--depth=1', '-b', 'main');
    expect(edits(await filesIn(clone.dir, { kind: 'range', base: tip, head, mergeBase: tip }))).toEqual(MINE);
    expect(clone.git('rev-list', `${tip}..${head}`)).toBe(repo.git('rev-list', `${tip}..${head}`));
  });

  test('a shallow clone without blobs does not fetch the whole history', async () => {
    const { repo, tip } = diverged(30);
    repo.git('config', 'uploadpack.allowFilter', 'true');
    repo.git('checkout', '-q', '--detach');
    const head = repo.commit({ 'mine.js': 'mine\n' });
    const clone = cloneOf(repo, '--depth=1', '--filter=blob:none', '-b', 'topic');
    expect(edits(await filesIn(clone.dir, { kind: 'range', base: tip, head, mergeBase: tip }))).toEqual(MINE);
    expect(Number(clone.git('rev-list', '--count', head))).toBeLessThan(30);
  });

  test('a partial clone whose remote has gone lists what it lacks, and reads the rest', async () => {
    const repo = new Repo();
    repo.git('config', 'uploadpack.allowFilter', 'true');
    repo.commit({ 'here.js': 'a\n', 'lib/away.js': 'b\n' });
    const clone = cloneOf(repo, '--filter=blob:none', '--sparse');
    clone.git('remote', 'set-url', 'origin', join(scratchFolder(), 'gone'));
    expect(await reviewIn(clone.dir, { target: { kind: 'all', head: 'HEAD' } })).toMatchObject({
      status: 'incomplete',
      coverage: { rules: 1, skipped: [{ file: 'lib/away.js', reason: 'missing from the clone', blocking: true }] },
    });
  });

  test('a partial clone reads and searches files outside its checkout with one fetch each', async () => {
    const repo = new Repo();
    repo.git('config', 'uploadpack.allowFilter', 'true');
    const paths = [...'abcdef'].map((name) => `lib/${name}.js`);
    const head = repo.commit(Object.fromEntries(paths.map((path) => [path, `total('${path}')\n`])));
    const clone = cloneOf(repo, '--filter=blob:none', '--sparse');
    const place = await openRepository({ root: clone.dir, env: GIT_ENV });
    const packs = () => readdirSync(join(place.commonDir, 'objects/pack')).filter((name) => /pack$/.test(name)).length;
    const before = packs();

    const names = [`${head}:lib/a.js`, `${head}:absent.js`, repo.git('rev-parse', 'HEAD:lib/b.js')];
    expect(await readTexts(place, names)).toEqual(["total('lib/a.js')\n", null, "total('lib/b.js')\n"]);
    expect([...(await missingBlobs(place, head)).keys()]).toEqual(paths.slice(2));
    const change = { base: null, head, files: [], tree: { kind: 'commit' as const, ...place, commit: head } };
    expect(await searchHead(change, 'total', 9)).toHaveLength(6);
    expect(packs() - before).toBe(2);
  });

  test('the one commit of a shallow clone is no first commit, and may have unpushed ones on it', async () => {
    const { repo } = diverged();
    const shallow = () => cloneOf(repo, '--depth=1', '-b', 'topic');
    expect(edits(await filesIn(shallow().dir))).toEqual(MINE);
    expect(edits(await filesIn(shallow().dir, range('HEAD~1')))).toEqual(MINE);
    const clone = shallow();
    clone.commit({ 'local.js': 'a\n' });
    expect(edits(await filesIn(clone.dir, range('main')))).toEqual({ ...MINE, 'local.js': ['+1 a'] });
  });

  test('an older common ancestor is not taken for the merge base', async () => {
    const { repo, fork } = diverged(2);
    repo.git('checkout', '-q', 'topic');
    repo.git('merge', '-q', '--no-edit', 'main');
    repo.git('checkout', '-q', 'main');
    const nearest = repo.git('rev-parse', 'HEAD');
    for (let at = 0; at < 6; at++) repo.commit();
    repo.git('merge', '-q', '--no-edit', repo.git('commit-tree', '-p', fork, '-m', 'Side', `${fork}^{tree}`));
    const clone = cloneOf(repo, '--depth=3', '--no-single-branch', '-b', 'topic');
    expect(clone.git('merge-base', 'origin/main', 'HEAD')).toBe(fork);
    const { change } = await readChange({ folder: clone.dir, target: range('origin/main'), gitEnv: GIT_ENV });
    expect([change.base, edits(change.files)]).toEqual([nearest, MINE]);
  });

  test('a full clone stays full, and a clone without blobs gets them', async () => {
    const { repo, head } = diverged();
    repo.git('config', 'uploadpack.allowFilter', 'true');
    for (const options of [[], ['--filter=blob:none']]) {
      const clone = cloneOf(repo, '--single-branch', ...options);
      expect(edits(await filesIn(clone.dir, range('main', head)))).toEqual(MINE);
      expect(clone.git('rev-parse', '--is-shallow-repository')).toBe('false');
    }
  });
});
