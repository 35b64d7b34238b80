import { expect, test } from '@jest/globals';
import { ocr } from '../support/cli.ts';
import { Repo } from '../support/repo.ts';

/** The rules that report these files when a commit adds them, and in an audit. */
async function rulesFor(files) {
  const repo = new Repo();
  repo.commit({ 'README.md': 'Notes\n' });
  repo.commit(files);
  const review = async (...target) =>
    (await ocr(repo.dir, ['review', '--format', 'json', ...target])).json().findings.map(({ rule_id }) => rule_id);
  return { commit: await review('--commit', 'HEAD'), audit: await review('--all') };
}

test.each([
  ['risk/branch-dependency', { 'package.json': '{\n  "dependencies": {\n    "namer": "example/namer#main"\n  }\n}\n' }],
  [
    'correctness/ignored-option',
    { 'a.js': 'const round = (value) => value | 0;\nexport const size = round(1.25, 1);\n' },
  ],
  ['correctness/null-dereference', { 'a.py': 'def f(note):\n  if note:\n    send(note)\n  return note.slug\n' }],
])('%s reports in new code what an audit lets pass', async (rule, files) => {
  expect(await rulesFor(files)).toEqual({ commit: [rule], audit: [] });
});

test('an audit reports the untested calls of one function as one finding', async () => {
  const caller = (name) => `def ${name}(id):\n  return get(id).${name}\n`;
  const careful = 'def has(id):\n  return get(id) is not None\ndef lacks(id):\n  return get(id) is None\n';
  const { commit, audit } = await rulesFor({
    'users.py': `def get(id):\n  if id not in ALL:\n    return None\n  return ALL[id]\nALL = load()\n${careful}`,
    'a.py': `from users import get\n${caller('name')}`,
    'b.py': `from users import get\n${caller('age')}`,
  });
  const count = (rules) => rules.filter((rule) => rule === 'correctness/null-dereference').length;
  expect([count(commit), count(audit)]).toEqual([2, 1]);
});
