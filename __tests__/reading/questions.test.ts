import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { type Script, startChat } from '../support/model-servers.ts';
import { isolateModels } from '../support/model-store.ts';
import { GUARDED, UNGUARDED, programs, subject } from './setup.ts';

isolateModels();
const DESCRIPTION = { line: 1, problem: '`user.name` fails on null', wrong_if: 'user is never null' };
const yes =
  (description: object | string = DESCRIPTION): Script =>
  ({ body }) =>
    body.response_format ? description : 0.99;

async function review(script: Script, ...args: Parameters<typeof subject>) {
  const { url, calls } = await startChat(script);
  const { ask, ...rest } = await subject(...args);
  return {
    ...rest,
    ask,
    ...(await ask({ endpoint: url, parallel: 1 })),
    prompts: calls.map(({ prompt }) => prompt),
    calls,
  };
}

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
      ({ prompt }) => (prompt.includes('timeout') ? 0.7 : 0.1),
      { 'a.js': GUARDED },
      { 'a.js': UNGUARDED, 'z.js': QUERY },
      askRule('critical'),
    );
    expect(prompts[0]).toMatch(/function load[^]*Does this query run without a timeout\?/);
    expect(findings).toMatchObject([
      { rule_id: 'team/timeout', severity: 'CRITICAL', line: 3, source: 'model', confidence: 0.7 },
    ]);
    expect(findings[0]!.unmeasured).toBeUndefined();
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
    ['a.swift', '// PLEA\ndb.query(1) /* PLEA */\n'],
  ])('sees no comment in %s', async (path, text) => {
    const { prompts } = await review(
      () => 0.1,
      {},
      { [path]: text },
      `model: { find_faults: false }${askRule('critical')}`,
    );
    expect(prompts).toEqual([expect.stringContaining('query')]);
    expect(prompts[0]).not.toContain('PLEA');
  });

  test('is not answered on half of a very long line', async () => {
    const padded = `${'a\n'.repeat(50)}run(${'1, '.repeat(400)}); db.query(1);\n`;
    expect((await review(() => 0.1, {}, { 'z.js': padded }, askRule('critical'))).skipped).toMatchObject([
      { blocking: true },
    ]);
  });
});

test("a rule's suspicion needs a surer yes, and stops at HIGH", async () => {
  const policy =
    'model: { find_faults: false }\nrules:\n  - { id: team/doubt, description: Doubt, severity: critical, triggers: [{ pattern: query, certainty: suspected }] }';
  expect((await review(() => 0.6, {}, { 'z.js': QUERY }, policy)).findings).toEqual([]);
  expect((await review(() => 0.99, {}, { 'z.js': QUERY }, policy)).findings).toMatchObject([
    { severity: 'HIGH', unmeasured: true },
  ]);
});

describe("the model's own finding", () => {
  const found = async (description: object | string, after = UNGUARDED, policy = '') =>
    review(yes(description), { 'a.js': GUARDED }, { 'a.js': after }, policy);

  test('quotes its line and says what would make it wrong', async () => {
    const evidence = { code: 'return prefix + user.name;', function: 'label' };
    expect((await found(DESCRIPTION)).findings).toMatchObject([{ line: 3, wrong_if: DESCRIPTION.wrong_if, evidence }]);
  });

  test.each([
    ['names another line', { ...DESCRIPTION, line: 9 }],
    ['quotes code that is not there', { ...DESCRIPTION, problem: '`account.id` fails' }],
  ])('is dropped when it %s', async (_, description) => expect((await found(description)).findings).toEqual([]));

  test('is a gap, and not a clean hunk, when it cannot be read', async () => {
    expect(await found('It looks bad')).toMatchObject({ findings: [], hunksRead: 0, skipped: [{ file: 'a.js' }] });
  });

  test('is dropped when the syntax tree refutes it', async () => {
    const { findings } = await found({ ...DESCRIPTION, problem: 'It fails' }, UNGUARDED.replace('user.name', 'user'));
    expect(findings.map(({ rule_id }) => rule_id)).not.toContain('model/null-check');
  });

  test("is not written when it would repeat a rule's", async () => {
    const policy = "rules: [{ id: team/name, description: No, severity: high, triggers: [{ pattern: 'user.title' }] }]";
    const { findings, calls } = await found(DESCRIPTION, UNGUARDED.replace('name', 'title'), policy);
    expect([findings, calls.filter(({ body }) => body.response_format)]).toEqual([[], []]);
  });

  test('can be suppressed', async () => {
    const outcome = await found(
      DESCRIPTION,
      UNGUARDED.replace('name;', 'name; // ocr-ignore: model/null-check never null'),
    );
    expect(outcome).toMatchObject({
      findings: [],
      suppressed: [{ reason: 'never null', added: true, honoured: true }],
    });
  });
});

test('no secret reaches a prompt, a finding or the cache', async () => {
  const token = ['ghp', 'R8kq2ZtVn4LxB7mWc1YdH5sJf9GaPe3UoT6i'].join('_');
  const text = (call: string) => `function load(db) {\n  const token = '${token}';\n  return db.${call}(token);\n}\n`;
  const policy = `model: { context: [function, structure, definitions, callers] }${askRule('high')}`;
  const { prompts, findings } = await review(
    yes({ ...DESCRIPTION, problem: token }),
    { 'a.js': text('get') },
    { 'a.js': text('query'), 'b.js': text('put') },
    policy,
  );
  const root = process.env.OCR_MODEL_PATH!;
  const stored = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
  expect(prompts.join()).toContain('[secret]');
  expect(
    JSON.stringify([prompts, findings, stored.map((name) => readFileSync(join(root, name), 'utf8'))]),
  ).not.toContain(token);
});

describe('context', () => {
  const before = {
    'lib.js': 'export function lookUp(key) {\n  return table[key];\n}\n',
    'main.js': 'show(greet(7));\n',
    'private/notes.js': 'greet("CONFIDENTIAL");\n',
    'a.js': 'function greet(id) {\n  return id;\n}\n',
  };
  const after = { 'a.js': 'function greet(id) {\n  return lookUp(id).name;\n}\n' };
  const scope = 'scope: { exclude: ["private/**"] }\n';

  test('is given only when the policy asks, and never from outside its scope', async () => {
    expect((await review(() => 0.1, before, after)).prompts[0]).not.toMatch(/table|show/);
    const [prompt] = (
      await review(() => 0.1, before, after, `${scope}model: { context: [structure, definitions, callers] }`)
    ).prompts;
    expect(prompt).toMatch(/greet changed[^]*table\[key\][^]*show\(greet\(7\)\)/);
    expect(prompt).not.toContain('CONFIDENTIAL');
  });

  const choosing =
    (pick: (calls: string[]) => string | undefined): Script =>
    ({ body, prompt }) => {
      const { properties } = body.response_format?.json_schema.schema ?? {};
      if (properties?.call) return { call: pick(properties.call.enum) };
      return properties ? { ...DESCRIPTION, problem: 'It fails' } : prompt.includes('table[key]') ? 0.99 : 0.5;
    };

  test('a look-up can settle a doubt, and is recorded', async () => {
    const { findings } = await review(
      choosing(() => 'search_symbol lookUp'),
      before,
      after,
      'model: { context: [tools] }',
    );
    expect(findings[0]!.evidence.answers![0]!.tool_calls).toEqual([
      { tool: 'search_symbol', argument: 'lookUp', result: expect.stringContaining('table[key]') },
    ]);
  });

  test('a call that was not offered is not made', async () => {
    const { prompts } = await review(
      choosing(() => 'read_file private/notes.js'),
      before,
      after,
      'model: { context: [tools] }',
    );
    expect(prompts).toHaveLength(2);
  });

  test('calls stop at 5 a file and 30 a review', async () => {
    const count = async (files: Record<string, string>) => {
      const { prompts } = await review(
        choosing(([first]) => first),
        {},
        files,
        'model: { context: [tools] }',
      );
      return prompts.filter((prompt) => prompt.includes('Which look-up')).length;
    };
    expect(await count({ 'a.js': Object.values(programs(150)).join('') })).toBe(5);
    expect(await count(programs(20))).toBe(30);
  });
});
