import { describe, expect, test } from '@jest/globals';
import { loadPolicy } from '../../src/policy/load.ts';
import { added, edited, places, ruleOf, run } from '../support/rules.ts';

describe('unless', () => {
  const lines = (code: string, unless: object, rest: object = {}) =>
    places(
      [added('a.js', code)],
      ruleOf({ languages: ['javascript'], triggers: [{ ast: 'risky($$$)' }], unless, ...rest }),
    );

  test('is not satisfied by a comment in a rule about code', async () => {
    expect(await lines('risky(1); // checked()', { pattern: 'checked' })).toHaveLength(1);
    expect(
      await lines('risky(1); // checked()', { pattern: 'checked' }, { in: 'code', triggers: [{ pattern: 'risky' }] }),
    ).toHaveLength(1);
    expect(await lines("risky('checked');", { pattern: 'checked' })).toEqual([]);
  });

  test('is satisfied by one where it asks for one', async () => {
    for (const unless of [
      { pattern: '// SAFETY' },
      { pattern: 'SAFETY', in: 'comments' },
      { pattern: 'SAFETY', in: 'anywhere' },
    ]) {
      expect(await lines('risky(1); // SAFETY: fixed input', unless)).toEqual([]);
    }
    expect(await lines('risky(SAFETY);', { pattern: 'SAFETY', in: 'comments' })).toHaveLength(1);
  });
});

describe('inside', () => {
  const IN_LOOP = ruleOf({ triggers: [{ pattern: 'each_?time|once' }], inside: 'loop' });

  test.each([
    ['a.js', 'for (const a of once()) {\n  each_time(a);\n}\nonce();'],
    ['a.ts', 'once().map((a) =>\n  each_time(a));'],
    ['a.py', 'for a in once():\n    each_time(a)\nonce()'],
    ['a.py', 'b = [\n  each_time(a)\n  for a in once()]'],
    ['A.java', 'class A { void f() { for (int i = once(); ; ) {\n each_time(i); }\n once(); } }'],
    ['a.go', 'package a; func f() { for _, a := range once() {\n each_time(a)\n}\n}'],
    ['a.rb', 'once.each do |a|\n  each_time(a)\nend'],
    ['a.php', '<?php foreach (once() as $a) {\n each_time($a); }'],
    ['a.kt', 'fun f() { once().forEach {\n each_time(it)\n}\n}'],
    ['a.cs', 'class A { void F() { foreach (var a in once()) {\n each_time(a); } } }'],
    ['a.rs', 'fn f() { for a in once() {\n each_time(a); } }'],
  ])('a loop is what runs for each item: %s', async (path, code) => {
    expect(await places([added(path, code)], IN_LOOP)).toEqual([`${path}:2`]);
  });

  test('an unchanged call is new once a loop is put around it', async () => {
    expect(
      await places([edited('a.js', 'f();\neach_time();\ng();', 'while (f()) {\neach_time();\n}')], IN_LOOP),
    ).toEqual(['a.js:2']);
  });

  test("takes a pattern, with the candidate's captures, and not_inside is its opposite", async () => {
    const rule = { languages: ['javascript'], triggers: [{ ast: '$DB.write($$$)' }] };
    const files = [added('a.js', 'a.transaction(() => {\n  a.write(1);\n  b.write(2);\n});\na.write(3);')];
    const container = { ast: '$DB.transaction($$$)' };
    expect(await places(files, ruleOf({ ...rule, inside: container }))).toEqual(['a.js:2']);
    expect(await places(files, ruleOf({ ...rule, not_inside: container }))).toEqual(['a.js:3', 'a.js:5']);
  });

  test('names the nearest kind', async () => {
    await expect(loadPolicy(ruleOf({ triggers: [{ pattern: 'a' }], inside: 'loops' }))).rejects.toThrow(
      'Did you mean "loop"',
    );
  });
});

describe('requires', () => {
  const RULE = { paths: ['models/**'], requires: ['migrations/**'] };
  const models = [edited('models/a.py', 'a\nb\n', 'a\nc\n'), added('models/b.py', 'column\n')];
  const migration = added('migrations/1.py', 'a\n');

  test('reports a change once, until it touches a required file', async () => {
    expect(await places(models, ruleOf(RULE))).toEqual(['models/a.py:2']);
    expect(await places([...models, migration], ruleOf(RULE))).toEqual([]);
    expect(await places([added('views/a.py', 'a\n')], ruleOf(RULE))).toEqual([]);
    expect(await places([...models, { ...migration, status: 'deleted', after: null }], ruleOf(RULE))).toHaveLength(1);
  });

  test("looks at other shards' files", async () => {
    expect(
      await places([...models, migration], ruleOf(RULE), { select: ({ path }) => path.startsWith('models') }),
    ).toEqual([]);
    expect(await places(models, ruleOf(RULE), { select: ({ path }) => path === 'models/b.py' })).toEqual([]);
  });

  test('with triggers, holds only for what they find', async () => {
    const policy = ruleOf({ ...RULE, triggers: [{ pattern: 'column' }] });
    expect(await places(models, policy)).toEqual(['models/b.py:1']);
    expect(await places([...models, migration], policy)).toEqual([]);
  });

  test('is lifted by a new comment with a reason, and not by an old one', async () => {
    const comment = '# ocr-ignore: team/rule only a method changed\n';
    expect((await run([edited('models/a.py', 'a\n', `a\n${comment}b\n`)], ruleOf(RULE))).suppressed).toMatchObject([
      { honoured: true },
    ]);
    expect(await places([edited('models/a.py', `${comment}a\n`, `${comment}b\n`)], ruleOf(RULE))).toHaveLength(1);
  });

  test('needs paths', () => expect(loadPolicy(ruleOf({ requires: ['a'] }))).rejects.toThrow('needs paths'));
});

test('a policy that changes a retired rule still loads', async () => {
  await expect(loadPolicy('rules: [{ id: regression/slight-edit, severity: off }]')).resolves.toBeDefined();
});
