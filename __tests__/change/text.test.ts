import { describe, expect, test } from '@jest/globals';
import { admit } from '../../src/change/content.ts';
import { Allowance } from '../../src/change/limits.ts';
import { isSource } from '../../src/review/open.ts';
import { TOKEN, edits, filesIn, patchOf, places, reviewIn } from '../support/change.ts';
import { Repo } from '../support/repo.ts';

const wide = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const FORMS = {
  'UTF-16LE': wide,
  'UTF-16BE': (text: string) => wide(text).swap16(),
  'UTF-16LE with CRLF': (text: string) => wide(text.replaceAll('\n', '\r\n')),
  CR: (text: string) => text.replaceAll('\n', '\r'),
  'CR with a last LF': (text: string) => `${text.trimEnd().replaceAll('\n', '\r')}\n`,
};
const VIEW = 'import os\nfrom flask import request\n# Список папок 一上\ndef view():\n    pass\n';
const FAULTY = VIEW.replace('pass', 'os.system("ls " + request.args["d"])');

describe.each(Object.entries(FORMS))('a file in %s', (_name, save) => {
  test('gives the same lines and findings as a plain one, and takes no line comment', async () => {
    const repo = new Repo();
    repo.commit({ 'a.py': save(VIEW) });
    repo.commit({ 'a.py': save(FAULTY), '.env': save(`# Настройки рабочего сервера\nTOKEN=${TOKEN}\n`) });
    expect(edits(await filesIn(repo.dir))['a.py']).toEqual(['-5     pass', `+5 ${FAULTY.split('\n')[4]}`]);
    const report = await reviewIn(repo.dir);
    expect(places(report)).toEqual(['.env:2 security/secret-token', 'a.py:5 security/command-injection']);
    expect(report.placement!.hunks).toEqual([]);
  });

  test('brings nothing new when it is only converted', async () => {
    const repo = new Repo();
    repo.commit({ 'a.py': FAULTY });
    repo.commit({ 'a.py': save(FAULTY) });
    expect(edits(await filesIn(repo.dir))).toEqual({ 'a.py': [] });
  });
});

test('one CR cannot hide code in a comment, in a commit or in a patch', async () => {
  const repo = new Repo();
  repo.commit({ 'a.py': VIEW });
  repo.commit({ 'a.py': FAULTY.replace('    os.', '    # list\r    os.') });
  const expected = ['a.py:6 security/command-injection'];
  expect(places(await reviewIn(repo.dir))).toEqual(expected);
  expect(places(await reviewIn(repo.dir, { target: patchOf(`${repo.git('diff', 'HEAD^')}\n`) }))).toEqual(expected);
});

test.each([
  ['.env', true],
  ['deploy/key.pem', true],
  ['logo.PNG', false],
])('a missing %s blocks: %s', (path, blocking) => {
  expect(admit(path, null, isSource, new Allowance())).toEqual({ reason: 'missing from the clone', blocking });
});
