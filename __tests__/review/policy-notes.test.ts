import { describe, expect, test } from '@jest/globals';
import { forbidding, reviewIn } from '../support/change.ts';
import { Repo } from '../support/repo.ts';

type Files = Parameters<Repo['commit']>[0];
const POLICY = '.review-rules.yaml';

async function outcome(base: Files, change: Files = { 'src/a.js': 'BANNED;\n' }) {
  const repo = new Repo();
  const commit = repo.commit(base);
  repo.commit(change);
  const { status, problems } = await reviewIn(repo.dir, { target: { kind: 'range', base: commit, head: 'HEAD' } });
  return [status, ...problems.map(({ message }) => message)];
}
const saying = (text: string) => expect.stringContaining(text);

describe('a policy under another name', () => {
  test.each([
    'review-rules.yaml',
    '.review_rules.yml',
    '.reviewrules.yaml',
    '.review-rules.json',
    `.github/${POLICY}`,
    `${POLICY}.txt`,
  ])('%s gets a message', async (path) =>
    expect(await outcome({ [path]: forbidding('BANNED') })).toEqual(['pass', saying(`${path} is not read`)]),
  );

  test('gets one from the change that adds it, and none from the change that renames it', async () => {
    const text = forbidding('BANNED');
    expect(await outcome({}, { 'review-rules.yml': text })).toEqual(['pass', saying('review-rules.yml is not read')]);
    expect(await outcome({ 'review-rules.yml': text }, { 'review-rules.yml': null, [POLICY]: text })).toEqual([
      'pass',
      saying('is new'),
    ]);
  });

  test('gets one beside the policy in force', async () => {
    const base = { [POLICY]: forbidding('BANNED'), '.review-rules.yml': 'version: 1' };
    expect(await outcome(base)).toEqual(['fail', saying('.review-rules.yml is not read')]);
  });
});

describe('a policy that is not UTF-8', () => {
  test('is read in UTF-16', async () => {
    expect(await outcome({ [POLICY]: Buffer.from(`\uFEFF${forbidding('BANNED')}`, 'utf16le') })).toEqual(['fail']);
  });

  test('gets a message, and is refused where a search would match nothing', async () => {
    const latin = (text: string) => ({ [POLICY]: Buffer.from(text, 'latin1') });
    expect(await outcome(latin(`# Règles\n${forbidding('BANNED')}`))).toEqual([
      'fail',
      saying(':1: The policy is not UTF-8'),
    ]);
    expect(await outcome(latin(forbidding('BANNED').replace('bBANNED', 'bBANNÉ')))).toEqual([
      'incomplete',
      saying(':7: This has a character that is not UTF-8'),
    ]);
  });
});

describe('scope.include', () => {
  const including = (globs: string) => ({ [POLICY]: `scope: { include: [${globs}] }`, 'lib/a.js': '' });

  test('that matches no file lets no code pass, but can be repaired', async () => {
    expect(await outcome(including('scr/**'))).toEqual(['incomplete', saying('matches no file with scr/**')]);
    expect((await outcome(including('scr/**'), { ...including('src/**'), 'src/a.js': 'a;\n' }))[0]).toBe('pass');
  });

  test('gets a message for one glob that matches nothing', async () => {
    expect(await outcome(including('lib/**, scr/**'))).toEqual(['pass', saying('matches no file with scr/**.')]);
    expect(await outcome(including('lib/**'))).toEqual(['pass']);
  });
});
