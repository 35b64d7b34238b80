import { describe, expect, test } from '@jest/globals';
import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { fileFromTexts } from '../../src/change/hunks.ts';
import { PatchedText } from '../../src/change/patch/patched-text.ts';
import { readPatches } from '../../src/change/patch/read.ts';
import { linesOf } from '../../src/change/text.ts';
import type { ChangedFile } from '../../src/change/types.ts';
import { ReviewError } from '../../src/core/errors.ts';
import { edits, filesIn, numbered, patchOf } from '../support/change.ts';
import { Repo } from '../support/repo.ts';

const read = async (...texts: string[]) =>
  (
    await readPatches(
      undefined,
      texts.map((text) => ({ name: 'p.diff', text })),
      (path) => path.endsWith('.js'),
    )
  ).files;

const HEADER = 'diff --git a/f.js b/f.js\nindex 1111111..2222222 100644\n';
const BODY = '--- a/f.js\n+++ b/f.js\n@@ -1,3 +1,3 @@\n a\n \n-b\n+c\n';
const PATCH = HEADER + BODY;
const MAIL =
  'From 0000 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] x\n\ndiff is small\n--- notes\n+ one\n---\n f.js | 2 +-\n\n';

describe('a patch as people save it', () => {
  test.each([
    ['CRLF', PATCH.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\uFEFF${PATCH}`],
    ['UTF-16, as PowerShell writes it', Buffer.from(`\uFEFF${PATCH.replaceAll('\n', '\r\n')}`, 'utf16le').toString()],
    ['no last line ending', PATCH.trimEnd()],
    ['blank lines around it', `\n\n${PATCH}\n  \n\n`],
    ['trimmed lines', PATCH.replace('\n \n', '\n\n')],
    ['spaces after its names', PATCH.replaceAll('f.js\n', 'f.js  \n')],
    ['a mail around it', `${MAIL}${PATCH}-- \n2.40.0\n`],
    ['a code fence around it', `\`\`\`diff\n${PATCH}\`\`\`\n`],
    ['no git header', BODY],
    ['dates', BODY.replace(/f\.js/g, 'f.js\t2020-03-04 05:06:07.000 +0100')],
    ['a backup as its old side', BODY.replace('a/f.js', 'f.js.orig').replace('b/f.js', './f.js')],
    ['a translated marker', PATCH.replace('+c\n', '\\ Kein Zeilenumbruch\n+c\n')],
  ])('reads the same with %s', async (_, text) => {
    expect(edits(await read(text))).toEqual({ 'f.js': ['-3 b', '+3 c'] });
  });

  test('an empty one is an empty change', async () => {
    expect(await read('', '\uFEFF\r\n')).toEqual([]);
  });

  test.each([
    ['just words\n', 'p.diff holds no unified diff'],
    ['diff --cc f.js\n', 'p.diff:1: the combined diff'],
    ['*** a\n--- b\n***************\n*** 1 ****\n', 'p.diff:3: a context diff'],
    [PATCH.replace('+c\n', ''), 'p.diff:8: the patch ends inside a hunk'],
    [HEADER, 'the diff ends before its hunks'],
    [`${HEADER}--- a/f.js\n`, 'the diff ends before its hunks'],
    [`${PATCH}+unseen()\n`, 'p.diff:10: the hunk has more lines'],
    [PATCH.replace('+c\n', '') + PATCH, 'p.diff:9: the hunk has fewer lines'],
    [`${PATCH}words\n@@ -9 +9 @@\n-x\n+y\n`, 'p.diff:11: this hunk has no file name'],
    [`${PATCH}@@ -2 +2 @@\n-x\n+y\n`, 'overlap'],
    [BODY.replace('b/f.js', '/dev/null'), 'deleted, and yet keeps lines'],
    [`${PATCH}Only in b: new.js\n`, 'on one side only'],
    [`Content-Transfer-Encoding: quoted-printable\n\n${PATCH}`, 'still encoded'],
  ])('refuses %j', async (text, cause) => {
    await expect(read(text)).rejects.toThrow(cause);
  });

  test('a long series on a long file is refused before it is applied', async () => {
    const long = `--- /dev/null\n+++ b/f.js\n@@ -0,0 +1,20000 @@\n${'+a\n'.repeat(20_000)}`;
    const [file] = await read(long + '--- a/f.js\n+++ b/f.js\n@@ -1 +1 @@\n-a\n+a\n'.repeat(300));
    expect(file!.unread).toMatchObject({ reason: expect.stringContaining('that one review reads'), blocking: true });
  });

  test('a far line number costs nothing, and leaves the file unread', async () => {
    const [file] = await read(PATCH.replace('-1,3 +1,3', '-999999999,3 +999999999,3'));
    expect(file!.unread).toMatchObject({ reason: 'longer than 300,000 lines', blocking: true });
  });
});

describe('with a repository', () => {
  test('a patch gets the rest of its file, by its blob or from HEAD', async () => {
    const repo = new Repo();
    repo.commit({ 'f.js': numbered(30) });
    const after = numbered(30).replace('line20', 'x');
    const plain = patchOf(createTwoFilesPatch('a/f.js', 'b/f.js', numbered(30), after));
    expect(await filesIn(repo.dir, plain)).toMatchObject([{ before: numbered(30), after, partial: false }]);
    repo.commit({ 'f.js': after });
    expect(await filesIn(repo.dir, patchOf(repo.git('show')))).toMatchObject([{ after, partial: false }]);
    expect(await filesIn(repo.dir, plain)).toMatchObject([{ partial: true }]);
  });

  test('a series is its net change, with or without the repository', async () => {
    const repo = new Repo();
    const base = repo.commit({ 'f.js': numbered(40) });
    repo.commit({ 'f.js': numbered(40).replace('line30', 'late'), 'brief.js': 'a\n' });
    repo.commit({ 'f.js': null, 'g.js': `top\n${numbered(40).replace('line30', 'late')}`, 'brief.js': null });
    const series = repo.git('format-patch', '--stdout', base);
    const expected = { 'g.js': ['+1 top', '-30 line30', '+31 late'] };
    expect(edits(await filesIn(repo.dir, patchOf(series)))).toEqual(expected);
    expect(edits(await read(series))).toEqual(expected);
  });
});

describe('properties', () => {
  const seeded = { seed: 2, numRuns: 500 };
  const line = fc.constantFrom(
    '',
    ' ',
    'a',
    'b',
    'c',
    '-- x',
    '++ y',
    '@@ -1 +1 @@',
    'diff --git a/x b/x',
    '\\ z',
    'é\u2028',
    '\tq',
  );
  const text = fc.array(line, { maxLength: 30, size: 'max' }).map((lines) => lines.map((each) => `${each}\n`).join(''));

  /** Every line of a hunk stands in the texts where it says. */
  function expectSound({ hunks, before, after }: ChangedFile) {
    const [oldLines, newLines] = [linesOf(before ?? ''), linesOf(after ?? '')];
    for (const { kind, text, oldLine, newLine } of hunks.flatMap((hunk) => hunk.lines)) {
      if (kind !== 'added' && before !== null) expect(oldLines[oldLine - 1]).toBe(text);
      if (kind !== 'removed' && after !== null) expect(newLines[newLine - 1]).toBe(text);
    }
  }

  function applied(before: string, { hunks }: ChangedFile) {
    const draft = new PatchedText(before);
    return draft.apply(hunks) && draft.after;
  }

  test('the hunks of two texts, and of their patch, lead from the one to the other', async () => {
    await fc.assert(
      fc.asyncProperty(text, text, fc.nat(3), async (before, after, context) => {
        fc.pre(before !== after);
        const [patched] = await read(createTwoFilesPatch('a/f.js', 'b/f.js', before, after, '', '', { context }));
        for (const file of [patched!, fileFromTexts('f.js', before, after)]) {
          expectSound(file);
          expect(applied(before, file)).toBe(after);
        }
      }),
      seeded,
    );
  });

  test('a rewrite too long to compare is one exact hunk', () => {
    const [before, after] = ['old', 'new'].map((word) => numbered(9) + numbered(2000, word) + numbered(9));
    const file = fileFromTexts('f.js', before!, after!);
    expect(file.hunks).toMatchObject([{ newStart: 7, newLines: 2006 }]);
    expect(applied(before!, file)).toBe(after);
  });

  test('a damaged patch is read soundly or refused with its cause', async () => {
    const whole = [
      `${MAIL}${PATCH}@@ -9,0 +10,2 @@\n+d\n+e\n\\ No newline at end of file\n`,
      'diff --git "a/\\303\\251" b/g.js\nsimilarity index 90%\nrename from "\\303\\251"\nrename to g.js\n',
      '--- "a/\\303\\251"\n+++ b/g.js\n@@ -1 +1 @@\n-a\n+b\n',
      'diff --git a/n.js b/n.js\nnew file mode 100644\n--- /dev/null\n+++ b/n.js\n@@ -0,0 +1 @@\n+a\n',
      'diff --git a/f.js b/f.js\ndeleted file mode 100644\n--- a/f.js\n+++ /dev/null\n@@ -1,3 +0,0 @@\n-a\n-\n-c\n',
      'diff --git a/i.png b/i.png\nindex 1111111..2222222\nBinary files a/i.png and b/i.png differ\n',
    ].join('');
    const scrap = fc.constantFrom(
      '',
      '\n',
      '\r',
      '\0',
      '\uFEFF',
      '"',
      '\\',
      ' ',
      '+',
      '-',
      '0',
      '7',
      ',',
      '@@',
      '\t',
      '\u2028',
      '\x1b[m',
      '/dev/null',
      PATCH,
      BODY,
    );
    const damage = fc.array(fc.tuple(fc.nat(whole.length), fc.constantFrom(0, 1, 1, 2, 9, 40), scrap), {
      maxLength: 3,
    });
    const outcomes = { read: 0, refused: 0 };
    await fc.assert(
      fc.asyncProperty(damage, async (cuts) => {
        const text = cuts.reduce((rest, [at, length, put]) => rest.slice(0, at) + put + rest.slice(at + length), whole);
        const files = await read(text).catch((error) => expect(error).toBeInstanceOf(ReviewError));
        files?.forEach(expectSound);
        outcomes[files ? 'read' : 'refused']++;
      }),
      { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 4000) },
    );
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(500);
  });
});
