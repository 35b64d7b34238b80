import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { builtInRules } from '../../scripts/rule-files.ts';
import { fileFromTexts } from '../../src/change/hunks.ts';
import { sourceOf } from '../../src/syntax/source.ts';
import { faultTools } from '../../src/checks/faults/index.ts';
import { samplePath } from '../../src/languages/names.ts';
import { loadParser } from '../../src/syntax/parse.ts';
import { places, reviewIn } from '../support/change.ts';
import { Repo } from '../support/repo.ts';

type Sides = [before: string, after: string];

/** What the tools say of the first file, as `line tool`, with a `?` for a suspicion. */
async function matchesIn(change: Record<string, Sides>) {
  const siblings = Object.entries(change).map(([path, [before, after]]) => fileFromTexts(path, before, after));
  const file = siblings[0]!;
  await loadParser(file.path, file.after!);
  const [before, after] = [sourceOf(file.path, file.before!), sourceOf(file.path, file.after!)];
  return faultTools.flatMap((tool) =>
    ('find' in tool ? tool.find(after, {}) : tool.compare({ file, before, after, siblings }, {})).map(
      ({ line, certainty }) => `${line} ${tool.name}${certainty === 'suspected' ? '?' : ''}`,
    ),
  );
}

/** Both sides of a file, from lines that start with `-`, `+` or a space. */
function diff(...lines: string[]): Sides {
  const without = (sign: string) => lines.flatMap((line) => (line[0] === sign ? [] : `${line.slice(1)}\n`)).join('');
  return [without('+'), without('-')];
}

const UNGUARDED = diff(
  ' function city(user) {',
  '-  if (!user) return null;',
  '   log();',
  '   return user.city;',
  ' }',
);

describe('a removed check', () => {
  test('is reported where it stood', async () => {
    expect(await matchesIn({ 'a.js': UNGUARDED })).toEqual(['2 removed-null-check']);
  });

  test('is only a question when another file gains it', async () => {
    const caller = diff('+if (user) {', ' show(city(user));', '+}');
    expect(await matchesIn({ 'a.js': UNGUARDED, 'b.js': caller })).toEqual(['2 removed-null-check?']);
  });

  test('is not excused by a test file', async () => {
    const spec = diff(' setUp();', '+if (user) city(user);');
    expect(await matchesIn({ 'a.js': UNGUARDED, 'a.test.js': spec })).toEqual(['2 removed-null-check']);
  });

  test('is found in a large change', async () => {
    const other: Sides = ['', Array.from({ length: 200 }, (_, at) => `export const n${at} = ${at};\n`).join('')];
    expect(await matchesIn({ 'a.js': UNGUARDED, 'b.js': other })).toEqual(['2 removed-null-check']);
  });

  test('is kept apart from the same code in the next handler', async () => {
    const route = (path: string, sign: string) => [
      ` app.get('${path}', (req) => {`,
      `${sign}  if (!req.user) return;`,
      '   send(req.user.id);',
      ' });',
    ];
    expect(await matchesIn({ 'a.js': diff(...route('/a', ' '), ...route('/b', '-')) })).toEqual([
      '6 removed-null-check',
    ]);
  });

  test.each([
    [
      'its type excludes null',
      'a.ts',
      diff(' function city(user: User) {', '-  if (!user) return;', '   return user.city;', ' }'),
    ],
    [
      'it was just built',
      'A.java',
      diff(
        ' class A { int f() {',
        '   Map m = new Map();',
        '-  if (m == null) return 0;',
        '   return m.size();',
        ' } }',
      ),
    ],
    [
      'a helper now checks it',
      'a.py',
      diff(
        ' def city(user):',
        '-    if user is None:',
        '-        raise Missing()',
        '+    ensure(user)',
        '     return user.city',
      ),
    ],
    [
      'every caller checks it',
      'a.c',
      diff(
        ' static int size(struct s *p) {',
        '-  if (!p) return 0;',
        '   return p->n;',
        ' }',
        ' int f(struct s *p) { return p != NULL ? size(p) : 0; }',
      ),
    ],
    [
      'the callee checks it',
      'a.js',
      diff(
        ' function put(v) { if (v == null) return; use(v); }',
        ' function f(x) {',
        '-  if (x != null)',
        '     put(x);',
        ' }',
      ),
    ],
    [
      'a loop over nothing never starts',
      'a.go',
      diff(' func f(v []int) {', '-  if len(v) == 0 { return }', '   for i := range v { use(v[i]) }', ' }'),
    ],
  ])('is not a finding when %s', async (_why, path, sides) => {
    expect((await matchesIn({ [path]: sides })).filter((match) => !match.endsWith('?'))).toEqual([]);
  });

  test('is a finding when only one branch builds the value', async () => {
    const sides = diff(
      ' function f(a) {',
      '   let m = null;',
      '   if (a) m = new Map();',
      '-  if (m)',
      '     m.clear();',
      ' }',
    );
    expect(await matchesIn({ 'a.js': sides })).toEqual(['4 removed-null-check']);
  });

  test.each([
    ['a.kt', diff(' fun f(v: List<Int>) {', '-  if (!v.isEmpty())', '     use(v[0])', ' }'), '2 removed-bounds-check'],
    [
      'a.rb',
      diff(' def f(n)', '-  until n.nil?', '+  while true', '     n = n.parent', '   end', ' end'),
      '2 removed-null-check',
    ],
    [
      'a.c',
      diff(' int f(int n) {', '-  assert(n != 0);', '   int r = 8 / n;', '+  assert(n != 0);', '   return r;', ' }'),
      '2 removed-zero-check',
    ],
  ])('is understood in %s', async (path, sides, expected) => {
    expect(await matchesIn({ [path]: sides })).toEqual([expected]);
  });
});

test('a release that moves below a return is reported at that return', async () => {
  const sides = diff(
    ' int f(char *p) {',
    '   int e = use(p);',
    '-  free(p);',
    '   if (e)',
    '     return e;',
    '+  free(p);',
    '   return 0;',
    ' }',
  );
  expect(await matchesIn({ 'a.c': sides })).toEqual(['4 dropped-release']);
});

test('a dropped await is only a question when the callee stops being async', async () => {
  const caller = diff(' async function f() {', '-  await load();', '+  load();', '   go();', ' }');
  const callee = diff('-export async function load() {}', '+export function load() {}');
  expect(await matchesIn({ 'a.js': caller })).toEqual(['2 dropped-await']);
  expect(await matchesIn({ 'a.js': caller, 'b.js': callee })).toEqual(['2 dropped-await?']);
});

test('a tightened bound is only a question', async () => {
  const sides = diff(' function f(n) {', '-  if (n <= limit) go();', '+  if (n < limit) go();', ' }');
  expect(await matchesIn({ 'a.js': sides })).toEqual(['2 loosened-bound?']);
});

test('a review reports the fault with its fix and its evidence, and passes the repair', async () => {
  const [good, bad] = diff(
    ' export async function rename(user) {',
    '-  await store.save(user);',
    '+  store.save(user);',
    '   return user.name;',
    ' }',
  );
  const repo = new Repo();
  repo.commit({ 'a.js': good });
  repo.commit({ 'a.js': bad });
  const report = await reviewIn(repo.dir);
  expect(places(report)).toEqual(['a.js:2 regression/dropped-await']);
  expect(report.findings[0]).toMatchObject({
    fix: { start_line: 2, end_line: 2, text: '  await store.save(user);' },
    evidence: { removed: [{ line: 2, code: 'await store.save(user);' }] },
  });
  repo.commit({ 'a.js': good });
  expect(places(await reviewIn(repo.dir))).toEqual([]);
});

const examples = (await builtInRules(['regression/', 'correctness/', 'memory/']))
  .flatMap((rule) => rule.examples?.bad ?? [])
  .flatMap(({ language, before, after }) =>
    language && language !== 'php'
      ? { path: samplePath(language), before: `${before ?? after}\n`, after: `${after}\n` }
      : [],
  );
const anExample = fc.constantFrom(...examples);
const SEEDED = { seed: 1, numRuns: 150 };

describe('for any example', () => {
  test('blank lines above it move its matches and change nothing else', () =>
    fc.assert(
      fc.asyncProperty(anExample, fc.integer({ min: 1, max: 9 }), async ({ path, before, after }, count) => {
        const padding = '\n'.repeat(count);
        const moved = (await matchesIn({ [path]: [before, after] })).map((match) =>
          match.replace(/\d+/, (line) => `${Number(line) + count}`),
        );
        expect(await matchesIn({ [path]: [padding + before, padding + after] })).toEqual(moved);
      }),
      SEEDED,
    ));

  test('a change of layout alone is no regression', () =>
    fc.assert(
      fc.asyncProperty(anExample, async ({ path, before }) => {
        const indented = before.replace(/^ +/gm, (spaces) => spaces + spaces);
        expect(await matchesIn({ [path]: [before, indented] })).toEqual(await matchesIn({ [path]: [before, before] }));
      }),
      SEEDED,
    ));

  test('code with a piece cut out gives matches on lines that exist', () =>
    fc.assert(
      fc.asyncProperty(anExample, fc.nat(200), fc.nat(30), async ({ path, before }, at, length) => {
        const broken = before.slice(0, at) + before.slice(at + length);
        for (const match of await matchesIn({ [path]: [before, broken] })) {
          expect(parseInt(match)).toBeGreaterThanOrEqual(1);
          expect(parseInt(match)).toBeLessThanOrEqual(broken.split('\n').length);
        }
      }),
      { ...SEEDED, numRuns: 600 },
    ));
});
