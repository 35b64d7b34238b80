import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { separately } from '../../src/core/repeats.ts';
import { findRepository } from '../../src/change/git.ts';
import { workTreeOf } from '../../src/change/tree-store.ts';
import type { TreeAddress } from '../../src/change/types.ts';
import { openProjects } from '../../src/project/index.ts';
import { patchOf, places, reviewIn } from '../support/change.ts';
import { GIT_ENV, Repo, scratchFolder } from '../support/repo.ts';
import { added, edited, renamed } from '../support/rules.ts';

const BEFORE = {
  'mail.py': 'def send(to):\n    return to\n',
  'app/signup.py': '\uFEFFfrom mail import send\r\n\r\nsend("a")\r\n',
};
const AFTER = { 'mail.py': 'def send(to, body):\n    return to + body\n' };
const STALE = ['mail.py:1 regression/stale-caller'];

function repository(files = {}) {
  const repo = new Repo();
  repo.commit({ ...BEFORE, ...files });
  return repo;
}

test('a commit, the index and a patch see the files that they leave alone', async () => {
  const repo = repository();
  repo.write(AFTER);
  const patch = patchOf(`${repo.git('diff')}\n`);
  repo.git('add', '-A');
  repo.write({ 'app/signup.py': 'print("not staged")\n' });
  expect(places(await reviewIn(repo.dir, { target: patch }))).toEqual(STALE);
  expect(places(await reviewIn(repo.dir, { target: { kind: 'staged' } }))).toEqual(STALE);
  expect(places(await reviewIn(scratchFolder(), { target: patch }))).toEqual([]);
  repo.git('commit', '-q', '-m', 'Add a body');
  const report = await reviewIn(join(repo.dir, 'app'));
  expect(places(report)).toEqual(STALE);
  expect(report.findings[0]!.evidence.flow).toMatchObject([{ file: 'app/signup.py', line: 3, code: 'send("…")' }]);
});

test('a patch with no repository knows nothing of what it does not show', async () => {
  const patch = "--- /dev/null\n+++ b/a.js\n@@ -0,0 +1 @@\n+import './Mail';\n";
  expect(places(await reviewIn(scratchFolder(), { target: patchOf(patch) }))).toEqual([]);
  expect(places(await reviewIn(repository({ 'mail.js': '' }).dir, { target: patchOf(patch) }))).toEqual([
    'a.js:1 correctness/broken-import',
  ]);
});

test('a renamed file is reported where others still import it', async () => {
  const repo = repository({ 'a.js': 'export const a = 1;\n', 'b.js': "import { a } from './a';\n" });
  repo.commit({ 'mail.py': null, 'post.py': BEFORE['mail.py'], 'a.js': null, 'c.js': 'export const a = 1;\n' });
  expect(places(await reviewIn(repo.dir)).sort()).toEqual([
    'c.js:1 correctness/removed-definition',
    'post.py:1 correctness/removed-definition',
  ]);
});

test('a deleted file is reported while others still import it', async () => {
  const repo = repository({ 'unused.py': 'x = 1\n' });
  repo.commit({ 'mail.py': null, 'unused.py': null });
  const report = await reviewIn(repo.dir);
  expect([places(report), report.coverage.rules]).toEqual([['mail.py:1 correctness/removed-definition'], 2]);
});

test('an import of a file that was never committed is reported in a whole program', async () => {
  const repo = repository(Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`m${at}.js`, ''])));
  repo.commit({ 'a.js': "import './forgotten';\n" });
  expect(places(await reviewIn(repo.dir))).toEqual(['a.js:1 correctness/broken-import']);
});

test('each side has its own files', async () => {
  const deleted = { ...edited('gone.js', 'g', ''), status: 'deleted' as const, after: null };
  const files = [added('new.js', 'n'), edited('both.js', 'old', 'now'), renamed('from.js', 'to.js', 'r'), deleted];
  const { base, head } = await openProjects({
    files,
    tree: { kind: 'texts', texts: { 'kept.js': 'k', 'both.js': 'now', 'gone.js': 'g' } },
  });
  const all = ({ tree }: typeof head) => tree.paths.map((path) => `${path} ${tree.read(path)}`);
  expect(all(head)).toEqual(['both.js now', 'kept.js k', 'new.js n', 'to.js r']);
  expect(all(base)).toEqual(['both.js old', 'from.js r', 'gone.js g', 'kept.js k']);
  expect(head.module('kept.js')!.program).toBe(base.module('kept.js')!.program);
  expect(head.module('kept.js')!.project).not.toBe(base.module('kept.js')!.project);
});

test('large files, links and ignored files are not read, and spoil no batch', async () => {
  const repo = repository({ '.gitignore': 'secret.py\n', 'a.py': Buffer.alloc(20 << 20, 'a'), 'é "b".py': 'b' });
  repo.git('update-index', '--add', '--cacheinfo', `120000,${repo.git('rev-parse', 'HEAD:é "b".py')},link.py`);
  repo.git('commit', '-q', '-m', 'Add a link');
  repo.write({ 'secret.py': 's', 'loose.py': 'l' });
  const read = async (tree: TreeAddress) => {
    const { head } = await openProjects({ files: [], tree });
    return ['a.py', 'é "b".py', 'link.py', 'secret.py', 'loose.py', '../x']
      .map((path) => head.tree.read(path) ?? '-')
      .join('');
  };
  const place = { root: repo.dir, env: GIT_ENV };
  expect(await read({ kind: 'commit', ...place, commit: 'HEAD' })).toBe('-b----');
  expect(await read({ kind: 'index', ...place })).toBe('-b----');
  expect(await read(await workTreeOf((await findRepository(place))!))).toBe('-b--l-');
});

test('a partial clone fetches the other files in one request, and does without them where it cannot', async () => {
  const others = Array.from({ length: 30 }, (_, at) => [`app/m${at}.py`, `from mail import send\nsend(${at}, "b")\n`]);
  const origin = repository(Object.fromEntries(others));
  origin.commit(AFTER);
  origin.git('config', 'uploadpack.allowFilter', 'true');
  origin.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
  const review = async (prepare: (clone: string) => void) => {
    const [clone, trace] = [scratchFolder(), join(scratchFolder(), 'trace')];
    origin.git('clone', '-q', '--filter=blob:none', '--sparse', pathToFileURL(origin.dir).href, clone);
    origin.git('-C', clone, 'show', 'HEAD');
    prepare(clone);
    const report = await reviewIn(clone, { gitEnv: { ...GIT_ENV, GIT_TRACE: trace } });
    return [report.status, places(report), readFileSync(trace, 'utf8').match(/built-in: git fetch/g)?.length];
  };
  expect(await review(() => {})).toEqual(['pass', STALE, 1]);
  expect(
    await review((clone) => origin.git('-C', clone, 'remote', 'set-url', 'origin', join(clone, 'nowhere'))),
  ).toEqual(['pass', [], 1]);
});

test('threads and shards find what one thread does', async () => {
  const padding = `"""${`${'word '.repeat(20)}\n`.repeat(3500)}"""\n`;
  const callers = Array.from({ length: 6 }, (_, at) => [`app/m${at}.py`, `from mail import send\nsend()\n${padding}`]);
  const repo = repository(Object.fromEntries(callers));
  const audit = async (request: object) => {
    const report = await reviewIn(repo.dir, { target: { kind: 'all', head: 'HEAD' }, ...request });
    return places({ ...report, findings: report.findings.flatMap(separately) });
  };
  const expected = callers.map(([path]) => `${path}:2 correctness/wrong-arguments`);
  expect(await audit({ parallel: 1 })).toEqual(expected);
  expect(await audit({ parallel: 2 })).toEqual(expected);
  const shards = [await audit({ shard: { index: 1, count: 2 } }), await audit({ shard: { index: 2, count: 2 } })];
  expect(shards.flat().sort()).toEqual(expected);
});
