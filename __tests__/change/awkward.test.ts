import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { LAST_COMMIT, edits, filesIn, numbered, patchOf } from '../support/change.ts';
import { GIT_ENV, Repo, scratchFolder } from '../support/repo.ts';

const outside = scratchFolder();
const onPosix = process.platform === 'win32' ? test.skip : test;

function printed(repo: Repo, ...args: string[]) {
  return execFileSync('git', args, { cwd: repo.dir, env: { ...process.env, ...GIT_ENV }, encoding: 'utf8' });
}

/** The last commit reads the same as a range, and as a patch inside and outside the repository. */
async function expectEverywhere(repo: Repo, expected: object, options: string[] = []) {
  const patch = patchOf(printed(repo, 'diff', '-M', ...options, 'HEAD~', 'HEAD'));
  expect(edits(await filesIn(repo.dir, LAST_COMMIT))).toEqual(expected);
  expect(edits(await filesIn(repo.dir, patch))).toEqual(expected);
  expect(edits(await filesIn(outside, patch))).toEqual(expected);
}

function changing(before: Record<string, string | Buffer>, after: Record<string, string | Buffer | null>) {
  const repo = new Repo();
  repo.commit(before);
  repo.commit(after);
  return repo;
}

const each = (paths: string[], value: unknown): any => Object.fromEntries(paths.map((path) => [path, value]));

describe('paths', () => {
  const portable = [
    'two words/c d.js',
    'p b/q.js',
    'ü/文書.js',
    "it's",
    'a/x.js',
    'b/x.js',
    '-rf',
    'at 2020-03-04 05:06:07 +0100.js',
  ];
  const posix = ['ends.js ', 'tab\there.js', 'say"hi".js', 'back\\slash.js', 'two\nlines.js', ':(glob)*', 'x and y'];
  const paths = process.platform === 'win32' ? portable : [...portable, ...posix];

  test.each([[[]], [['--no-prefix']], [['--color=always']], [['-U0']], [['--src-prefix=old/', '--dst-prefix=newer/']]])(
    'are exact under git diff %j',
    async (options) => {
      const repo = changing(each(paths, 'a\nb\nc\n'), each(paths, 'a\nB\nc\n'));
      await expectEverywhere(repo, each(paths, ['-2 b', '+2 B']), options);
    },
  );

  test('of renamed files are both kept', async () => {
    const texts = paths.map((path) => numbered(20, Buffer.from(path).toString('hex')));
    const repo = changing(Object.fromEntries(paths.map((path, at) => [path, texts[at]!])), {
      ...each(paths, null),
      ...Object.fromEntries(paths.map((path, at) => [`é/${path}`, texts[at] + (at % 2 ? 'more\n' : '')])),
    });
    await expectEverywhere(
      repo,
      Object.fromEntries(paths.map((path, at) => [`é/${path}`, at % 2 ? ['+21 more'] : []])),
    );
    for (const target of [LAST_COMMIT, patchOf(printed(repo, 'show', '-M'))]) {
      for (const file of await filesIn(repo.dir, target))
        expect([file.status, `é/${file.oldPath}`]).toEqual(['renamed', file.path]);
    }
  });
});

describe('lines', () => {
  test.each<[string, string, string, string[]]>([
    ['no line ending on either side', 'a\nb', 'a\nc', ['-2 b', '+2 c']],
    ['no line ending before', 'a\nb', 'a\nb\nc\n', ['-2 b', '+2 b', '+3 c']],
    ['CRLF', 'a\r\nb\r\n', 'a\r\nc\r\n', ['-2 b', '+2 c']],
    ['a byte-order mark', '\uFEFFa\nb\n', '\uFEFFc\nb\n', ['-1 a', '+1 c']],
    ['a lone CR', 'a\n', 'a\nb\rc\nd\n', ['+2 b\rc', '+3 d']],
    [
      'a form feed and a line separator',
      'a\u2028-b\n',
      'a\u2028-b\n\f\u2028diff --git x\n',
      ['+2 \f\u2028diff --git x'],
    ],
    ['text like file headers', 'a\n-- b\nc\n', 'a\n++ b\nc\n', ['-2 -- b', '+2 ++ b']],
    ['text like a diff', 'a\n', 'a\ndiff --git a/z b/z\n@@ -1 +1 @@\n', ['+2 diff --git a/z b/z', '+3 @@ -1 +1 @@']],
    ['only a deletion', 'a\nb\nc\n', 'a\nc\n', ['-2 b']],
    ['an emptied file', 'a\n', '', ['-1 a']],
    ['a very long line', 'a\n', `a\n${'x'.repeat(300_000)}\n`, [`+2 ${'x'.repeat(300_000)}`]],
  ])('are exact with %s', async (_, before, after, expected) => {
    const repo = changing({ 'f.js': before }, { 'f.js': after });
    await expectEverywhere(repo, { 'f.js': expected });
    await expectEverywhere(repo, { 'f.js': expected }, ['-U0']);
  });
});

test('new, empty, deleted and binary files', async () => {
  const repo = changing(
    { 'gone.js': 'a\n', 'logo.png': Buffer.from([0, 1, 2]) },
    { 'gone.js': null, 'logo.png': Buffer.from([0, 1, 3]), 'empty.js': '', 'new.js': 'b\n' },
  );
  const expected = { 'gone.js': ['-1 a'], 'logo.png': 'binary', 'empty.js': [], 'new.js': ['+1 b'] };
  await expectEverywhere(repo, expected);
  await expectEverywhere(repo, expected, ['--binary']);
});

test('a new mode and a submodule', async () => {
  const repo = new Repo();
  repo.commit({ 'b/run': 'a\n' });
  repo.git('update-index', '--chmod=+x', 'b/run');
  repo.git('update-index', '--add', '--cacheinfo', `160000,${'3'.repeat(40)},library`);
  repo.git('commit', '-qm', 'Change');
  await expectEverywhere(repo, { 'b/run': [], library: 'submodule' });
});

onPosix('a link is never followed, and a file that replaces one is read', async () => {
  const repo = new Repo();
  symlinkSync('elsewhere', join(repo.dir, 'was-link.js'));
  repo.commit({ 'was-file.js': 'a\n' });
  repo.write({ 'was-link.js': null, 'was-file.js': null });
  symlinkSync('was-link.js', join(repo.dir, 'was-file.js'));
  repo.commit({ 'was-link.js': 'b\n' });
  expect(edits(await filesIn(repo.dir))).toEqual({ 'was-file.js': 'symbolic link', 'was-link.js': ['+1 b'] });
  const patched = edits(await filesIn(outside, patchOf(printed(repo, 'show'))));
  expect(patched).toEqual({ 'was-file.js': 'symbolic link', 'was-link.js': expect.arrayContaining(['+1 b']) });
});

describe('nothing hides a line', () => {
  test('not a NUL byte, nor UTF-16', async () => {
    const wide = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    const repo = changing(
      { 'a.js': 'a\n', settings: 'name=first\n', 'w.cs': wide('a\r\nb\r\n'), 'was.dat': Buffer.from([0, 1]) },
      {
        'a.js': 'a\n// \0\nev\0al(x)\n',
        settings: 'name=first\n\0key=1\n',
        'w.cs': wide('a\r\nc\r\n'),
        'was.dat': 'key=2\n',
      },
    );
    expect(edits(await filesIn(repo.dir))).toEqual({
      'a.js': ['+2 // ', '+3 eval(x)'],
      settings: ['+2 key=1'],
      'w.cs': ['-2 b', '+2 c'],
      'was.dat': ['+1 key=2'],
    });
    const patch = patchOf(printed(repo, 'show', '--', 'a.js'));
    expect(edits(await filesIn(repo.dir, patch))).toEqual({ 'a.js': ['+2 // ', '+3 eval(x)'] });
    expect((await filesIn(outside, patch))[0]!.unread).toMatchObject({ reason: 'binary', blocking: true });
  });

  test.each([0, 120])('not an attribute, beside %i changed images', async (count) => {
    const images = (byte: number) =>
      each(
        [...Array(count).keys()].map((at) => `${at}.png`),
        Buffer.from([0, byte]),
      );
    const repo = changing(
      { 'a.js': 'a\nb\n', ...images(1) },
      { 'a.js': 'a\nc\n', '.gitattributes': '* -diff\n', ...images(2) },
    );
    expect(edits(await filesIn(repo.dir))['a.js']).toEqual(['-2 b', '+2 c']);
  });

  test('not a setting, a variable or a replaced object', async () => {
    const text = `${numbered(9)}\n${numbered(9, 'more')}`;
    const repo = changing(
      { 'src/a.js': text, 'b.js': 'a\n' },
      { 'src/a.js': text.replace('line9', 'x'), 'b.js': 'b\n' },
    );
    const plain = await filesIn(repo.dir);
    repo.write({ '.git/info/attributes': '*.js diff=quiet\n' });
    const settings = `diff.external=true diff.quiet.textconv=true diff.quiet.command=true diff.quiet.binary=true color.ui=always
      diff.noprefix=true diff.mnemonicPrefix=true diff.relative=true diff.context=0 diff.interHunkContext=99 diff.renames=copies
      diff.algorithm=patience diff.suppressBlankEmpty=true diff.orderFile=absent core.bigFileThreshold=1 core.abbrev=4
      core.quotePath=false core.autocrlf=true diff.ignoreSubmodules=all core.pager=false`;
    repo.git('replace', 'HEAD:b.js', 'HEAD~:b.js');
    for (const setting of settings.split(/\s+/)) repo.git('config', ...setting.split('='));
    Object.assign(process.env, { GIT_DIFF_OPTS: '-u0', GIT_EXTERNAL_DIFF: 'true' });
    try {
      expect(await filesIn(join(repo.dir, 'src'))).toEqual(plain);
    } finally {
      delete process.env.GIT_DIFF_OPTS;
      delete process.env.GIT_EXTERNAL_DIFF;
    }
  });
});
