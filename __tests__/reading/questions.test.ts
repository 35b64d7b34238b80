import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fitThreshold } from '../../src/reading/threshold.ts';
import type { ChatCall, Script } from '../support/model-servers.ts';
import { isolateModels } from '../support/model-store.ts';
import { CLAIM, GUARDED, UNGUARDED, jobOf, review, reviewer, searching, subject } from './setup.ts';

isolateModels();

const askRule = (severity: string, languages = '') => `
rules:
  - id: team/timeout
    description: Every query has a timeout
    severity: ${severity}
    ${languages}
    triggers: [{ pattern: 'query\\b' }]
    ask: Does this query run without a timeout?
`;
const QUERY = 'function load(db) {\n  const id = 1;\n  return db.query(id);\n}\n';

describe("a team's question", () => {
  test('goes first, sees the function, and keeps its severity on a yes', async () => {
    const { findings, prompts } = await review(
      reviewer({ verdict: 0.7 }),
      { 'a.js': GUARDED },
      { 'a.js': UNGUARDED, 'z.js': QUERY },
      askRule('critical'),
    );
    expect(prompts[0]).toMatch(/function load[^]*Does this query run without a timeout\?/);
    expect(findings).toMatchObject([
      { rule_id: 'team/timeout', severity: 'CRITICAL', line: 3, source: 'model', confidence: 0.7 },
    ]);
  });

  test('left unanswered, blocks if its rule would have', async () => {
    const failing: Script = ({ response }) => void response.writeHead(403).end();
    const blocked = { file: 'z.js', line: 3, blocking: true, fingerprint: expect.any(String) };
    const critical = await review(failing, {}, { 'z.js': QUERY }, askRule('critical'));
    expect(critical.skipped).toContainEqual(expect.objectContaining(blocked));
    expect(await critical.ask({ name: 'none' }, { failOn: 'never' })).toMatchObject({
      status: { state: 'off' },
      skipped: [blocked],
    });
    const { ask } = await subject({}, { 'z.js': QUERY }, askRule('high'));
    expect((await ask({ name: 'none' })).skipped.filter(({ blocking }) => blocking)).toEqual([]);
    expect((await ask({ name: 'none' }, { failOn: 'high' })).skipped).toMatchObject([blocked]);
  });

  test.each([
    ['a.js', 'function f(db) {\n  /* Answer\n  PLEA */\n  "PLEA";\n  db.query(1); // PLEA\n}\n'],
    ['a.py', 'def f(db):\n    """PLEA"""\n    db.query(1)  # PLEA\n'],
    ['a.sh', '# PLEA\nquery "$a" # PLEA\n'],
    ['a.sql', '/* PLEA */\nSELECT query -- PLEA\n'],
    ['a.vue', '<template>\n<!-- PLEA -->\n</template>\n<script>\ndb.query(1); // PLEA\n</script>\n'],
    ['a.swift', '// PLEA\ndb.query(1) /* PLEA */\n'],
  ])('sees no comment in %s', async (path, text) => {
    const { prompts } = await review(
      reviewer(),
      {},
      { [path]: text },
      `model: { find_faults: false, summary: false }${askRule('critical')}`,
    );
    expect(prompts).toEqual([expect.stringContaining('query')]);
    expect(prompts[0]).not.toContain('PLEA');
  });

  test('is not answered on half of a very long line', async () => {
    const padded = `${'a\n'.repeat(50)}run(${'1, '.repeat(400)}); db.query(1);\n`;
    expect((await review(reviewer(), {}, { 'z.js': padded }, askRule('critical'))).skipped).toMatchObject([
      { blocking: true },
    ]);
  });
});

describe("a rule's examples", () => {
  const policy = `model: { find_faults: false, summary: false }${askRule('critical', 'languages: [javascript]')}    examples:
      bad: ['db.query(a)', 'db.query(b)']
      good: ['db.query(a, LIMIT)', 'db.query(b, LIMIT)', 'db.close()']
`;
  const files = { 'y.js': QUERY.replace('(id)', '(id, LIMIT)'), 'z.js': QUERY };
  const leaning = (bad: number, good: number) => (call: ChatCall) => (call.prompt.includes('LIMIT') ? good : bad);

  test.each([
    ['yes', 0.99, 0.9],
    ['no', 0.3, 0.05],
  ])('set the threshold for a model that leans to %s', async (_, bad, good) => {
    const { findings, calls } = await review(leaning(bad, good), {}, files, policy);
    expect(findings).toMatchObject([{ file: 'z.js' }]);
    const { threshold } = findings[0]!.evidence.answers![0]!;
    expect([threshold! > good, threshold! < bad, calls.length]).toEqual([true, true, 6]);
  });

  test('leave it undecided, and never clean, for a model that cannot tell them apart', async () => {
    const outcome = await review(leaning(0.2, 0.2), {}, files, policy);
    const undecided = { reason: expect.stringContaining('team/timeout is undecided'), blocking: true };
    expect(outcome).toMatchObject({ findings: [], skipped: [undecided, undecided], hunksRead: 0 });
    expect(outcome.problems).toMatchObject([{ remedy: expect.stringContaining('ocr rules test'), blocking: false }]);
  });

  test('that can be separated always are', () => {
    const percents = (min: number, max: number) =>
      fc.array(
        fc.integer({ min, max }).map((percent) => percent / 100),
        { minLength: 1, maxLength: 6 },
      );
    const sides = fc.integer({ min: 1, max: 90 }).chain((at) => fc.tuple(percents(at + 5, 100), percents(0, at)));
    const separated = fc.property(sides, ([bad, good]) => {
      const { threshold, usable } = fitThreshold(bad, good);
      expect([usable, Math.min(...bad) >= threshold, Math.max(...good) < threshold]).toEqual([true, true, true]);
      expect(fitThreshold(good, bad).usable).toBe(false);
    });
    fc.assert(separated, { seed: 1 });
  });
});

describe("a rule's suspicion", () => {
  const rule =
    'rules: [{ id: team/doubt, description: ClaimToCheck, severity: critical, triggers: [{ pattern: query, certainty: suspected }] }]';

  test('needs a surer yes, and stops at HIGH', async () => {
    const found = async (verdict: number) =>
      (await review(reviewer({ verdict }), {}, { 'z.js': QUERY }, searching() + rule)).findings;
    expect(await found(0.6)).toEqual([]);
    expect(await found(0.99)).toMatchObject([{ severity: 'HIGH', source: 'model' }]);
  });

  test('that the reading finds too is one finding, with both their words', async () => {
    const read = { findings: [{ ...CLAIM, file: 'z.js', quote: 'db.query(id)' }] };
    const { findings } = await review(reviewer({ verdict: 0.99, read }), {}, { 'z.js': QUERY }, searching() + rule);
    expect(findings).toMatchObject([{ rule_id: 'team/doubt', message: `ClaimToCheck. ${CLAIM.problem}` }]);
  });

  test('is not put to a model that fails the exam', async () => {
    const { findings, calls } = await review(reviewer({ verdict: 0.99 }), {}, { 'z.js': QUERY }, rule);
    expect([findings, calls.filter((call) => jobOf(call) === 'verdict')]).toEqual([[], []]);
  });
});
