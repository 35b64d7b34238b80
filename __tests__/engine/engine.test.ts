import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { withinDeadline } from '../../src/engine/deadline.ts';
import { projectsOf } from '../../src/project/index.ts';
import { RuleWorker } from '../../src/engine/pool.ts';
import { LineMap } from '../../src/change/lines.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { roleOf } from '../../src/change/role.ts';
import { scratchFolder } from '../support/repo.ts';
import { TOKEN, added, edited, places, renamed, ruleOf, run } from '../support/rules.ts';

const RISKY = ruleOf({ triggers: [{ pattern: '\\brisky\\(' }] });
const fn = (name: string, ...body: string[]) =>
  `function ${name}(a, b) {\n${body.map((it) => `  ${it}\n`).join('')}}\n`;
const F = fn('f', "risky(a, 'one');");
const G = fn('g', 'safe(1);', 'safe(2);', 'safe(3);', 'safe(4);');

describe('only what a change introduces', () => {
  test.each([
    ['left alone', F + G, F + G + fn('h')],
    ['moved', F + G, G + F],
    ['re-indented', F, fn('f', 'if (b) {', "  risky(a, 'one');", '}')],
    ['reformatted', F, fn('f', 'risky(', '  a,', '  "one",', ')')],
    ['commented on', F, fn('f', "risky(a, 'one'); // known")],
    ['given a renamed variable', F, fn('f', "risky(b, 'one');")],
    ['in a renamed function', F, fn('renamed', "risky(a, 'one');")],
    ['extracted into a function', F + G, fn('f', 'h(a);') + G + fn('h', "risky(a, 'one');")],
  ])('an old fault is not new when %s', async (_name, before, after) => {
    expect(await places([edited('a.js', before, after)], RISKY)).toEqual([]);
  });

  test('a second copy is new, and is reported where it was added', async () => {
    const after = fn('f', "risky(a, 'one');", 'safe();', "risky(a, 'one');");
    expect(await places([edited('a.js', fn('f', 'safe();', "risky(a, 'one');"), after)], RISKY)).toEqual(['a.js:2']);
  });

  test('another fault in the place of an old one is new', async () => {
    expect(await places([edited('a.js', F, fn('f', "risky(a, 'two');"))], RISKY)).toEqual(['a.js:2']);
  });

  test('captures tell an edit elsewhere on the line from a new match', async () => {
    const policy = ruleOf({ triggers: [{ pattern: 'double (amount\\w*)' }] });
    const before = 'double amount = 1;';
    expect(await places([edited('a.cfg', before, 'double amount = 2;')], policy)).toEqual([]);
    expect(await places([edited('a.cfg', before, 'double amountDue = 1;')], policy)).toEqual(['a.cfg:1']);
  });

  test('a removed sanitiser exposes an unchanged line', async () => {
    const flow = { sources: ['readInput()'], sinks: ['launch(0)'], sanitizers: ['clean()'] };
    const before = fn('f', 'let name = readInput();', 'name = clean(name);', 'launch(name);');
    const after = fn('f', 'let name = readInput();', 'launch(name);');
    const policy = ruleOf({ languages: ['javascript'], triggers: [{ flow }] });
    expect(await places([added('a.js', before)], policy)).toEqual([]);
    expect(await places([edited('a.js', before, after)], policy)).toEqual(['a.js:3']);
  });

  test('a move to another file is not new, also in a shard, but a second copy is', async () => {
    const files = [edited('a.js', F + G, G), added('b.js', F)];
    expect(await places(files, RISKY)).toEqual([]);
    expect(await places(files, RISKY, { select: ({ path }) => path === 'b.js' })).toEqual([]);
    expect(await places([...files, added('c.js', F)], RISKY)).toEqual(['c.js:2']);
    expect(await places([{ ...edited('a.js', F, ''), status: 'deleted', after: null }, files[1]!], RISKY)).toEqual([]);
  });

  test('code is new when it leaves a place that the rule did not guard', async () => {
    const scoped = ruleOf({ triggers: [{ pattern: 'risky' }] }, { scope: { exclude: ['old/**'] } });
    expect(await places([renamed('a.js', 'b.js', F)], scoped)).toEqual([]);
    for (const from of ['old/a.js', 'test/a.js', 'vendor/a.js']) {
      expect(await places([renamed(from, 'b.js', F)], scoped)).toEqual(['b.js:2']);
      expect(await places([edited(from, F + G, G), added('b.js', F)], scoped)).toEqual(['b.js:2']);
    }
  });

  test('each unchanged line maps to its line in the base', () => {
    const text = fc.array(fc.constantFrom(...'abcde'), { maxLength: 12 }).map((lines) => lines.join('\n'));
    const property = fc.property(text, text, (before, after) => {
      const file = edited('a', before, after);
      const map = new LineMap(file);
      for (const { kind, oldLine, newLine } of file.hunks.flatMap(({ lines }) => lines)) {
        if (kind !== 'removed') expect(map.baseLineOf(newLine)).toBe(kind === 'added' ? undefined : oldLine);
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('fingerprints', () => {
  const fingerprints = async (...files: Parameters<typeof run>[0]) =>
    (await run(files, RISKY)).findings.map(({ fingerprint }) => fingerprint);

  test('survive a shift and a reformat', async () => {
    const original = await fingerprints(added('a.js', F));
    expect(original).toHaveLength(1);
    expect(await fingerprints(added('a.js', G + fn('f', 'risky(', '  a,', '  "one",', ')')))).toEqual(original);
  });

  test('are unique, with one finding for a rule and a line', async () => {
    const text = 'risky(1); risky(2);\nrisky(1); risky(2);';
    const all = await fingerprints(added('a.js', text), added('b.js', text));
    expect([all.length, new Set(all).size]).toEqual([4, 4]);
  });
});

describe('kinds of file', () => {
  test.each([
    ['src/app.js', 'source'],
    ['src/contest/latest.py', 'source'],
    ['resources/views/vendor/mail/a.blade.php', 'source'],
    ['src/main/java/com/example/demo/App.java', 'source'],
    ['.github/workflows/test.yml', 'source'],
    ['app/api/docs/route.ts', 'source'],
    ['pkg/spec/load.go', 'source'],
    ['deploy/key.txt', 'source'],
    ['src/app.test.ts', 'test'],
    ['pkg/app_test.go', 'test'],
    ['src/test/java/com/shop/App.java', 'test'],
    ['Shop.Tests/Cart.cs', 'test'],
    ['examples/app.js', 'docs'],
    ['README.md', 'docs'],
    ['vendor/a/b.go', 'vendored'],
    ['public/app.min.js', 'generated'],
    ['package-lock.json', 'generated'],
  ])('%s is %s', (path, role) => expect(roleOf(path)).toBe(role));

  const ids = async (...files: Parameters<typeof run>[0]) =>
    (await run(files)).findings.map(({ rule_id }) => rule_id).sort();
  const FAULTS = "debugger;\napp.get('/', (req) => require('child_process').exec(req.query.c));\n";

  test('in a file with assertions, data is followed where a sink is near the change', async () => {
    const test = (value) => `it('runs', () => {});\n${FAULTS.replace('req.query.c', value)}`;
    const file = edited('test/a.js', test("'ls'"), test('req.query.c'));
    expect((await run([file])).findings.map(({ rule_id }) => rule_id)).toEqual(['security/command-injection']);
  });

  test.each(['test/a.js', 'a.test.js', 'docs/a.js', 'vendor/a.js', 'a.min.js'])(
    'in %s a proved fault is reported, and only a real token blocks',
    async (path) => {
      const { findings, skipped } = await run([added(path, `${FAULTS}const t = '${TOKEN}';`)]);
      expect(findings.map(({ rule_id, severity }) => `${severity} ${rule_id}`)).toEqual([
        'HIGH security/command-injection',
        'CRITICAL security/secret-token',
      ]);
      expect(skipped).toEqual([{ file: path, reason: expect.stringContaining('taken for'), role: roleOf(path) }]);
    },
  );

  test.each(['// @generated\n', `const table = [${'1,'.repeat(5000)}];\n`])(
    "a change's own claim to be generated lifts no block (%#)",
    async (marker) => {
      expect(await ids(added('a.js', marker + FAULTS))).toEqual(['security/command-injection']);
      expect(await ids(edited('a.js', 'f();', marker + FAULTS))).toEqual(['security/command-injection']);
    },
  );

  test('nor does its name', async () => {
    expect(await ids(added('src/generated/a.js', FAULTS))).toEqual(['security/command-injection']);
  });

  test("a team's rule blocks in tests only where it names them", async () => {
    const severityIn = async (fields: object) =>
      (await run([added('test/a.js', F)], ruleOf({ triggers: [{ pattern: 'risky' }], ...fields }))).findings[0]
        ?.severity;
    expect(await severityIn({})).toBe('HIGH');
    expect(await severityIn({ paths: ['test/**'] })).toBe('CRITICAL');
  });

  test("a policy's examples do not break its rules", async () => {
    expect(await places([added('.review-rules.yaml', 'bad: risky(1)')], RISKY)).toEqual([]);
  });
});

describe('ocr-ignore', () => {
  test.each([
    'risky(1); // ocr-ignore: team/rule checked by the caller',
    '/* ocr-ignore: other/rule, Team/Rule checked by the caller */\nrisky(1);',
    '// ocr-ignore: team/rule checked by the caller\nf(\n  risky(1),\n);',
  ])('lifts a finding and is listed: %s', async (text) => {
    const { findings, suppressed } = await run([added('a.js', text)], RISKY);
    expect(findings).toEqual([]);
    expect(suppressed).toMatchObject([{ reason: 'checked by the caller', added: true, honoured: true }]);
  });

  test.each([
    'risky(1); // ocr-ignore: other/rule no',
    'f(); // ocr-ignore: team/rule for the line itself\nrisky(1);',
    'risky("ocr-ignore: team/rule in a string");',
  ])('does not reach further: %s', async (text) => {
    expect(await places([added('a.js', text)], RISKY)).toHaveLength(1);
  });

  test("lifts no block from an untrusted change, even under the target branch's comment", async () => {
    const comment = '// ocr-ignore: team/rule known\n';
    for (const file of [added('a.js', `${comment}risky(1);`), edited('a.js', comment, `${comment}risky(1);`)]) {
      const { findings, suppressed } = await run([file], RISKY, { trustAddedSuppressions: false });
      expect(findings).toHaveLength(1);
      expect(suppressed).toMatchObject([{ honoured: false }]);
    }
  });
});

describe('what could not be read', () => {
  test('an unknown language and a broken parse are read as text, and say so', async () => {
    const { skipped, findings } = await run([added('a.swift', 'risky(1)'), added('b.js', 'risky(1 ]] {')], RISKY);
    expect(findings).toHaveLength(2);
    expect(skipped.map(({ reason, blocking }) => [reason.includes('as text'), blocking])).toEqual([
      [true, undefined],
      [true, undefined],
    ]);
  });

  test('work that never ends is stopped', () => {
    expect(() => withinDeadline(() => /^(a+)+$/.test(`${'a'.repeat(60)}!`), 0.05)).toThrow('took more than');
  });

  test('an abort ends the run', async () => {
    await expect(run([added('a.js', F)], null, { signal: AbortSignal.abort() })).rejects.toThrow('abort');
  });
});

describe('worker threads', () => {
  test('give the same outcome as the main thread', async () => {
    const padding = `/*\n${'padding that makes the change large\n'.repeat(20_000)}*/\n`;
    const files = ['a.js', 'b.js', 'c.js'].map((path) => added(path, `${F}debugger;\n${padding}`));
    files.push(edited('d.js', F, F + F));
    const alone = await run(files, RISKY, { parallel: 1 });
    expect(alone.findings.filter(({ rule_id }) => /team|debug/.test(rule_id))).toHaveLength(7);
    expect(JSON.stringify(await run(files, RISKY, { parallel: 2 }))).toBe(JSON.stringify(alone));
  });

  test.each([
    ['throws', 'throw new Error("broken")'],
    ['exits', 'process.exit(3)'],
    ['hangs', 'for (;;);'],
  ])('one that %s costs one file', async (_name, fault) => {
    const script = join(scratchFolder(), 'worker.mjs');
    writeFileSync(
      script,
      `import { parentPort } from 'node:worker_threads';
       parentPort.on('message', ({ path }) => { if (path === 'bad.js') { ${fault} } parentPort.postMessage({ read: true }); });`,
    );
    const worker = new RuleWorker(
      (await projectsOf({ files: [] })).setup,
      { policy: await loadPolicy(null), failOn: 'critical' },
      script,
      3,
    );
    expect((await worker.review(added('bad.js', F))).skipped).toMatchObject([{ file: 'bad.js', blocking: true }]);
    expect((await worker.review(added('good.js', F))).read).toBe(true);
    await worker.close();
  });
});
