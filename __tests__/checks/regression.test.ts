import { describe, expect, test } from '@jest/globals';
import { regressionTools } from '../../src/checks/regression/index.ts';
import { places, reviewIn } from '../support/change.ts';
import { Repo } from '../support/repo.ts';
import { type Sides, diff, matchesIn as allMatchesIn } from './setup.ts';

/** Other tools may find the fault that a removal leaves, with no look at the base. */
async function matchesIn(change: Record<string, Sides>) {
  return (await allMatchesIn(change)).filter((match) => regressionTools.some(({ name }) => match.includes(name)));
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

describe('the earlier version of a function', () => {
  const body = ['   const label = format(user.name, user.title);', '   return label + user.address.city;', ' }'];
  const check = '  if (!user.address) return null;';

  test('is found when its parameter is renamed', async () => {
    const [before, after] = diff(' function city(user) {', `-${check}`, ...body);
    expect(await matchesIn({ 'a.js': [before, after.replaceAll('user', 'member')] })).toEqual(['2 removed-null-check']);
  });

  test('is found when it is renamed', async () => {
    const sides = diff('-function city(user) {', `-${check}`, '+function town(user) {', ...body);
    expect(await matchesIn({ 'a.js': sides })).toEqual(['1 removed-null-check']);
  });

  test('is found when it moves down its file', async () => {
    const [before, after] = diff(' function city(user) {', `-${check}`, ...body);
    const other = `function other() {\n${'  step();\n'.repeat(6)}}\n`;
    expect(await matchesIn({ 'a.js': [before + other, other + after] })).toEqual(['10 removed-null-check']);
  });

  test('is found when it moves to another file, and the move alone is nothing', async () => {
    const [before, after] = diff(' function city(user) {', `-${check}`, ...body);
    expect(await matchesIn({ 'a.js': ['', after], 'b.js': [before, ''] })).toEqual(['2 removed-null-check']);
    expect(await matchesIn({ 'a.js': ['', before], 'b.js': [before, ''] })).toEqual([]);
  });

  test('is not an unrelated function that went', async () => {
    const before = 'function a(user) {\n  if (!user) return;\n  mail.send(user.id, "hello", TEMPLATE);\n}\n';
    expect(await matchesIn({ 'a.js': [before, 'function b(user) {\n  return cache.drop(user.id);\n}\n'] })).toEqual([]);
  });
});

test('a removed check is found however much else its function gains', async () => {
  const unrelated = Array.from({ length: 30 }, (_, at) => `+  metrics.count('step${at}', ${at});`);
  const sides = diff(
    ' function city(user) {',
    '-  if (!user) return null;',
    '   log();',
    ...unrelated,
    '   return user.city;',
    ' }',
  );
  expect(await matchesIn({ 'a.js': sides })).toEqual(['2 removed-null-check']);
});

test.each([
  ['is inverted', 'a.js', diff(' function f(u) {', '-  if (!u) return;', '+  if (u) return;', '   go(u.id);', ' }')],
  [
    'tests another variable',
    'a.go',
    diff(' func f(a, b *T) {', '-  if a != nil {', '+  if b != nil {', '     use(a.id)', '   }', ' }'),
  ],
  [
    'no longer covers every path',
    'a.py',
    diff(' def f(u, a):', '-  if u is None:', '+  if u is None and a:', '     return', '   go(u.id)'),
  ],
])('a check that %s is reported', async (_how, path, sides) => {
  expect((await matchesIn({ [path]: sides }))[0]).toMatch(/^\d removed-null-check$/);
});

test('a route with an inline handler that loses its middleware is reported', async () => {
  const sides = diff(
    '-router.get("/a", requireAuth, (req, res) => {',
    '+router.get("/a", (req, res) => {',
    '   res.end();',
    ' });',
  );
  expect(await matchesIn({ 'a.js': sides })).toEqual(['1 dropped-permission-check']);
});

test.each([
  [
    'a default is removed',
    'a.js',
    diff(' function f(o) {', '-  o = o ?? {};', '   return o.a;', ' }'),
    ['2 removed-null-check'],
  ],
  [
    'a type assertion loses its `ok`',
    'a.go',
    diff(' func f(x any) {', '-  v, ok := x.(T)', '-  if !ok { return }', '+  v := x.(T)', '   use(v)', ' }'),
    ['2 removed-type-check'],
  ],
  [
    'two unlocks become one `defer`',
    'a.go',
    diff(
      ' func f() {',
      '   mu.Lock()',
      '+  defer mu.Unlock()',
      '   if a {',
      '-    mu.Unlock()',
      '     return',
      '   }',
      '-  mu.Unlock()',
      ' }',
    ),
    [],
  ],
  [
    'a bounds check becomes `?.`',
    'a.js',
    diff(' function f(a) {', '-  return a.length > 0 ? a[0].id : 0;', '+  return a[0]?.id ?? 0;', ' }'),
    [],
  ],
])('%s', async (_title, path, sides, expected) => {
  expect((await matchesIn({ [path]: sides })).filter((match) => !match.endsWith('?'))).toEqual(expected);
});
