import { describe, expect, test } from '@jest/globals';
import { PROGRAM_LANGUAGES } from '../../src/languages/names.ts';
import { testExamples } from '../../src/engine/examples.ts';
import { checkPolicy } from '../../src/policy/load.ts';
import { starterPolicy } from '../../src/policy/starter.ts';
import { TOKEN, added, places, ruleOf, run } from '../support/rules.ts';

const first = async (path: string, text: string, fields: object) =>
  (await run([added(path, text)], ruleOf(fields))).findings.find(({ rule_id }) => rule_id === 'team/rule');

describe('pattern', () => {
  test('fills the message and the fix from its groups, and gives evidence', async () => {
    const finding = await first('A.java', 'class A {\n  void pay() {\n    double amountDue = 1;\n  }\n}', {
      triggers: [{ pattern: 'double\\s+(?P<name>amount\\w*)' }],
      message: '$1 is a double, not $5',
      fix: 'long ${name}',
    });
    expect(finding).toMatchObject({
      line: 3,
      message: 'amountDue is a double, not $5',
      fix: { start_line: 3, end_line: 3, text: '    long amountDue = 1;' },
      evidence: { code: 'double amountDue = 1;', function: 'A.pay', ast_path: expect.stringContaining('function pay') },
    });
  });

  test.each(['safe((', 'risky( '])('loses a fix that breaks the code or leaves the rule firing: %s', async (fix) => {
    const finding = await first('a.js', 'risky(1);', { triggers: [{ pattern: 'risky\\(' }], fix });
    expect([finding?.line, finding?.fix]).toEqual([1, undefined]);
  });

  test('sees one line, unless it mentions a line break', async () => {
    const files = [added('a.cfg', 'one\ntwo')];
    expect(await places(files, ruleOf({ triggers: [{ pattern: 'one\\s+two' }] }))).toEqual([]);
    expect(await places(files, ruleOf({ triggers: [{ pattern: 'one\\ntwo' }] }))).toEqual(['a.cfg:1']);
  });

  test('cannot be made to blow up', async () => {
    const files = [added('a.cfg', `${'a'.repeat(50_000)}!`)];
    expect(await places(files, ruleOf({ triggers: [{ pattern: '^(a+)+$' }] }))).toEqual([]);
  });

  test.each([
    ['code', ['a.js:1']],
    ['comments', ['a.js:2']],
    ['anywhere', ['a.js:1', 'a.js:2', 'a.js:3']],
  ])('in: %s', async (place, expected) => {
    const files = [added('a.js', 'risky();\n// risky\nf("risky");')];
    expect(await places(files, ruleOf({ triggers: [{ pattern: 'risky' }], in: place }))).toEqual(expected);
  });
});

describe('ast', () => {
  test.each([
    ['javascript', 'a.js', 'db.query($A)', 'f("é😀");\ndb.query(sql);\ndb.query(sql, 1);'],
    ['typescript', 'a.tsx', 'db.query($A)', 'const v = <p />;\ndb.query(sql);'],
    ['python', 'a.py', 'db.query($A)', 'def f():\n  db.query(sql)'],
    ['java', 'A.java', 'db.query($A)', 'class A { void f() {\n return db.query(sql); } }'],
    ['go', 'a.go', 'exec.Command($A)', 'func f() {\n c := exec.Command(sql)\n}'],
    ['rust', 'a.rs', '$A.unwrap()', 'fn f() {\n let a = sql.unwrap();\n}'],
    ['kotlin', 'a.kt', 'db.query($A)', 'fun f() {\n db.query(sql)\n}'],
    ['c', 'a.c', 'system($A)', 'void f() {\n if (system(sql)) return;\n}'],
    ['cpp', 'a.cpp', 'std::system($A)', 'void f() {\n std::system(sql);\n}'],
    ['csharp', 'a.cs', 'Process.Start($A)', 'class A { void F() {\n Process.Start(sql); } }'],
    ['php', 'a.php', 'system($A)', '<?php\n$out = system(sql);'],
    ['php', 'a.php', '$_GET[$A]', '<?php echo $row[a];\necho $_GET[sql];'],
    ['ruby', 'a.rb', 'db.query($A)', 'def f\n db.query(sql)\nend'],
    ['java', 'A.java', 'double $A = $B;', 'class A {\n double sql = 1; }'],
    ['java', 'A.java', 'catch (Exception $A) {}', 'class A { void f() { try { g(); }\n catch (Exception sql) { } } }'],
    ['python', 'a.py', 'if $A:\n  $$$BODY', 'x = 1\nif sql:\n  f()\n  g()'],
    ['javascript', 'a.js', 'try { $$$ } catch ($A) {}', 'try { f() } catch (e) { g() }\ntry { f() } catch (sql) {}'],
  ])('%s %s %s', async (language, path, ast, text) => {
    const fields = { languages: [language], triggers: [{ ast }], message: 'got $A' };
    expect(await places([added(path, text)], ruleOf(fields))).toEqual([`${path}:2`]);
    expect((await first(path, text, fields))?.message).toBe('got sql');
  });

  test('takes conditions on captures, and a fix over several lines', async () => {
    const finding = await first('a.js', 'log.query("😀");\ndb.query(\n  a, b);', {
      languages: ['js'],
      triggers: [{ ast: '$DB.query($$$ARGS)', where: { $DB: '^db$' } }],
      fix: '$DB.run($$$ARGS)',
    });
    expect(finding?.fix).toEqual({ start_line: 2, end_line: 3, text: 'db.run(a, b);' });
  });

  test('a pattern that is not code names its line, and never passes as clean', async () => {
    const policy =
      'rules:\n  - id: a\n    severity: critical\n    languages: [go]\n    triggers:\n      - ast: f + + ?';
    await expect(checkPolicy(policy, 'p.yaml')).rejects.toThrow('p.yaml:6: Bad pattern');
    expect((await run([added('a.go', 'func f() {}')], policy)).skipped).toMatchObject([{ blocking: true }]);
  });
});

describe('conditions', () => {
  const text = 'function f() {\n  open(a.b);\n  close(a.b);\n}\nfunction g() {\n  open(a.b); // fine\n  close(axb);\n}';
  const triggers = [{ pattern: 'open\\((.*)\\)' }];

  test.each([
    [{ unless: [{ pattern: 'fine' }] }, ['a.js:2']],
    [{ unless: [{ pattern: 'close\\($1\\)', within: 'function' }] }, ['a.js:6']],
    [{ unless: [{ pattern: 'close', within: 'file' }] }, []],
    [{ languages: ['js'], unless: [{ ast: 'close($1)', within: 'function' }] }, ['a.js:6']],
    [{ actions: [{ pattern: 'close\\($1\\)', within: 'function' }] }, ['a.js:2']],
    [{ languages: ['python'] }, []],
    [{ paths: ['*.{ts,js}'] }, ['a.js:2', 'a.js:6']],
    [{ paths: ['**', '!a.js'] }, []],
    [{ paths: ['src/**'] }, []],
  ])('%j', async (fields, expected) => {
    expect(await places([added('a.js', text)], ruleOf({ triggers, ...fields }))).toEqual(expected);
  });

  test("an action's tool gets the captures, and adds its own", async () => {
    const finding = await first('a.js', 'const size = roll("key");\nconst apiKey = roll("key");', {
      triggers: [{ pattern: 'roll\\("(\\w+)"' }],
      actions: [{ tool: 'purpose', args: { words: ['$1'] } }],
      message: 'for $purpose',
    });
    expect(finding).toMatchObject({ line: 2, message: 'for apiKey', evidence: { tools: ['purpose'] } });
  });

  test('max_per_file counts what it leaves out, and leaves out nothing that blocks', async () => {
    const messages = async (severity: string) => {
      const policy = ruleOf({ triggers: [{ pattern: 'a\\d' }], message: '$0', severity, max_per_file: 1 });
      return (await run([added('a.cfg', 'a1\na2\na3')], policy)).findings.map(({ message }) => message);
    };
    expect(await messages('high')).toEqual(['a1 (and 2 more like it in this file)']);
    expect(await messages('critical')).toEqual(['a1', 'a2', 'a3']);
  });

  test('doubt lowers a finding, and a question holds it back', async () => {
    const outcome = (certainty: string, ask?: string) =>
      run([added('a.cfg', 'risky')], ruleOf({ triggers: [{ pattern: 'risky', certainty }], ask }));
    expect((await outcome('likely')).findings).toMatchObject([{ severity: 'HIGH' }]);
    expect(await outcome('suspected')).toMatchObject({ findings: [], suspicions: [{ asked: false }] });
    expect(await outcome('proved', 'Is $0 bad?')).toMatchObject({
      findings: [],
      suspicions: [{ asked: true, question: 'Is risky bad?', finding: { severity: 'CRITICAL' } }],
    });
  });
});

describe('overrides', () => {
  const severities = async (fields: object) => {
    const policy = ruleOf({ id: 'correctness/debug-leftover', ...fields });
    return (await run([added('a.js', 'debugger;')], policy)).findings.map(({ severity }) => severity);
  };

  test('change, narrow or retire a built-in rule', async () => {
    expect(await severities({ severity: 'critical' })).toEqual(['CRITICAL']);
    expect(await severities({ severity: 'low' })).toEqual(['LOW']);
    expect(await severities({ severity: 'off' })).toEqual([]);
    expect(await severities({ paths: ['src/**'] })).toEqual([]);
    expect(await severities({ unless: [{ pattern: 'debug' }] })).toEqual([]);
  });

  test('min_severity hides lesser findings, unless they block', async () => {
    const files = [added('a.js', 'debugger;')];
    expect((await run(files, 'min_severity: high')).findings).toEqual([]);
    expect((await run(files, 'min_severity: high', { failOn: 'medium' })).findings).toHaveLength(1);
  });
});

test("a team's rule repeats no secret, whether it meets one or seeks one", async () => {
  const met = await first('a.js', `f('${TOKEN}');`, {
    triggers: [{ pattern: '_(\\w{12})' }],
    message: '$1',
    fix: '_x',
  });
  expect(met?.message).toBe('[secret]');
  expect(JSON.stringify(met)).not.toContain(TOKEN.slice(-12));
  const sought = { description: 'No internal tokens', triggers: [{ pattern: 'corp-\\w+' }], message: '$0' };
  expect(JSON.stringify(await first('a.js', "f('corp-81f3aa09c2d7e4');", sought))).not.toContain('81f3aa09');
});

test('the starter policy passes its own examples in every language', async () => {
  const { rules } = await checkPolicy(starterPolicy([...PROGRAM_LANGUAGES]), 'p.yaml');
  const results = [];
  for (const rule of rules) results.push(...(await testExamples(rule)));
  expect(results).toHaveLength(26);
  expect(results.filter(({ failure }) => failure)).toEqual([]);
});
