import { describe, expect, test } from '@jest/globals';
import { fileFromTexts as edited } from '../../src/change/hunks.ts';
import { added, places, ruleOf, run } from '../support/rules.ts';

const RISKY = ruleOf({ triggers: [{ pattern: '\\brisky\\(' }] });
const lines = (body: string[]) => body.map((line) => `  ${line}\n`).join('');
const fn = (name: string, ...body: string[]) => `function ${name}(a, b) {\n${lines(body)}}\n`;
const route = (path: string, ...body: string[]) => `app.get('${path}', (req, res) => {\n${lines(body)}});\n`;
const FILLER = Array.from({ length: 12 }, (_, at) => `keep(${at});\n`).join('');
const FAULT = 'risky(a.name);';
const SETUP = 'const rows = load(a.table);';

describe.each<[string, (old: [string, string], now: [string, string]) => Parameters<typeof places>[0]]>([
  ['within a file', (old, now) => [edited('a.js', old.join(FILLER), now.join(FILLER))]],
  ['between files', (old, now) => [edited('a.js', old[0], now[0]), edited('b.js', old[1], now[1])]],
])('%s', (_name, change) => {
  test.each<[string, [string, string], [string, string]]>([
    ['for another function', [fn('f', FAULT), fn('g')], [fn('f'), fn('g', FAULT)]],
    ['for another route', [route('/a', FAULT), route('/b')], [route('/a'), route('/b', FAULT)]],
    ['for an unrelated new function', [fn('f', FAULT), ''], [fn('f'), fn('g', FAULT)]],
    ['and another function gets its like', [fn('f', FAULT), ''], ['', fn('g', 'risky(b.name);')]],
  ])('a fault is new when it leaves its function %s', async (_how, old, now) => {
    expect(await places(change(old, now), RISKY)).toHaveLength(1);
  });

  test.each<[string, [string, string], [string, string]]>([
    ['extracted', [fn('f', FAULT), ''], [fn('f', 'g(a);'), fn('g', FAULT)]],
    ['extracted, with a variable renamed', [fn('f', FAULT), ''], [fn('f', 'g(a);'), fn('g', 'risky(b.name);')]],
    ['inlined', [fn('f', FAULT), fn('g', 'f(a);')], ['', fn('g', FAULT)]],
    ['split off with the code around it', [fn('f', SETUP, FAULT), ''], [fn('f'), fn('g', SETUP, FAULT)]],
    ['moved, with its function renamed', [fn('f', FAULT), ''], ['', fn('g', FAULT)]],
    ['moved, with a variable renamed', [fn('f', FAULT), ''], ['', fn('f', 'risky(b.name);')]],
    ['moved with its route, and a variable renamed', [route('/a', FAULT), ''], ['', route('/a', 'risky(b.name);')]],
  ])('an old fault is not new when it is %s', async (_how, old, now) => {
    expect(await places(change(old, now), RISKY)).toEqual([]);
  });
});

describe('a severity that a team sets', () => {
  const before = '@bp.route("/notes")\n@login_required\ndef notes():\n    return load()\n';
  const change = [edited('app/api.py', before, before.replace('@login_required\n', ''))];
  const severities = async (policy: string | null) =>
    (await run(change, policy)).findings.map(({ severity }) => severity);

  test('stands for a built-in rule that it raises', async () => {
    expect(await severities(null)).toEqual(['HIGH']);
    expect(await severities('rules: [{ id: regression/dropped-permission-check, severity: critical }]')).toEqual([
      'CRITICAL',
    ]);
  });

  test('stops at HIGH where its own trigger says likely', async () => {
    const { findings } = await run(
      [added('a.cfg', 'risky')],
      ruleOf({ triggers: [{ pattern: 'risky', certainty: 'likely' }] }),
    );
    expect(findings).toMatchObject([{ severity: 'HIGH' }]);
  });
});

describe('a new ocr-ignore with no reason', () => {
  test.each(['', ' --', ' ...'])('lifts no block: "%s"', async (rest) => {
    const { findings, suppressed } = await run([added('a.js', `risky(1); // ocr-ignore: team/rule${rest}`)], RISKY);
    expect([findings.length, suppressed[0]!.honoured]).toEqual([1, false]);
  });

  test('lifts a finding that does not block', async () => {
    const files = [added('a.js', 'risky(1); // ocr-ignore: team/rule')];
    expect(await places(files, ruleOf({ severity: 'high', triggers: [{ pattern: 'risky' }] }))).toEqual([]);
  });
});

describe('an old injection', () => {
  const handler = (...body: string[]) => `const { exec } = require('child_process');\n${route('/list', ...body)}`;
  const direct = handler("exec('ls ' + req.query.dir);");
  const built = ["let command = 'ls ' + req.query.dir;", 'exec(command);'];
  const count = async (before: string, after: string) => (await run([edited('a.js', before, after)])).findings.length;

  test('is new when a second source reaches it, on its own line or above it', async () => {
    expect(await count(direct, handler("exec('ls ' + req.query.dir + ' | grep ' + req.query.word);"))).toBe(1);
    expect(await count(handler(...built), handler(built[0]!, 'command += req.query.word;', built[1]!))).toBe(1);
  });

  test('is not new when its constant text changes, a variable is renamed, or it loses a source', async () => {
    expect(await count(direct, direct.replace("'ls '", "'ls -l '"))).toBe(0);
    expect(await count(direct, direct.replaceAll(/\breq\b/g, 'request'))).toBe(0);
    expect(await count(handler("exec('ls ' + req.query.dir + req.query.word);"), direct)).toBe(0);
    expect(await count(handler("exec('ls ' + req.query.word + req.query.dir);"), direct)).toBe(0);
  });

  test('is not new when its source is first put in a variable', async () => {
    expect(await count(direct, handler('const { dir } = req.query;', "exec('ls ' + dir);"))).toBe(0);
    expect(await count(direct, handler('const dir = req.query.dir;', "exec('ls ' + dir);"))).toBe(0);
  });
});
