import { describe, expect, test } from '@jest/globals';
import { fileFromTexts } from '../../src/change/hunks.ts';
import { UsageError } from '../../src/core/errors.ts';
import { decide } from '../../src/review/gate.ts';
import { reviewChange } from '../../src/review/review.ts';
import { builtInPolicy } from '../../src/policy/load.ts';
import { INJECTION, TOKEN, forbidding, places, reviewIn } from '../support/change.ts';
import { startChat } from '../support/model-servers.ts';
import { isolateModels } from '../support/model-store.ts';
import { Repo } from '../support/repo.ts';
import { aFinding } from '../support/report.ts';
import { reportErrors } from '../support/schemas.ts';

isolateModels();

const POLICY = '.review-rules.yaml';
const BROKEN = 'version: 1\nrulez: []\n';
const OFF = 'version: 1\nrules:\n  - id: security/command-injection\n    severity: off\n';
const FOUND = ['a.js:3 security/command-injection'];
const ASKING = forbidding('fetch', '    ask: Is there no timeout?\n');
const target = { kind: 'range', base: 'main', head: 'topic' } as const;
type Files = Parameters<Repo['commit']>[0];

/** The branch is checked out, so its files are the work tree's. */
function pullRequest(base: Files, head: Files, laterOnBase?: Files) {
  const repo = new Repo();
  repo.commit(base);
  repo.git('branch', 'topic');
  if (laterOnBase) repo.commit(laterOnBase);
  repo.git('checkout', '-q', 'topic');
  repo.commit(head);
  return (request: Parameters<typeof reviewIn>[1] = {}) => reviewIn(repo.dir, { target, ...request });
}

describe('the verdict', () => {
  const gap = { file: 'a.js', reason: 'too large', blocking: true };
  test.each<[string, any, any[], any[]]>([
    ['pass', 'critical', [aFinding({ severity: 'HIGH' })], [{ ...gap, blocking: false }]],
    ['fail', 'high', [aFinding({ severity: 'HIGH' })], []],
    ['fail', 'critical', [aFinding()], [gap]],
    ['pass', 'never', [aFinding()], []],
    ['incomplete', 'never', [aFinding()], [gap]],
    ['pass', 'low', [aFinding({ unmeasured: true })], []],
  ])('is %s under %s (%#)', (status, fail_on, findings, skipped) => {
    expect(decide({ fail_on, findings, problems: [], coverage: { skipped } })).toBe(status);
  });

  test('comes in a valid report, which is the same each time', async () => {
    const review = pullRequest({}, { 'a.js': INJECTION });
    const report = await review();
    expect([report.status, places(report), reportErrors(report)]).toEqual(['fail', FOUND, []]);
    expect(report.placement).toEqual({ max_comments: 5, hunks: [{ file: 'a.js', start_line: 1, end_line: 4 }] });
    expect(await review()).toEqual(report);
  });

  test.each<[string, Files]>([
    ['an empty change', {}],
    ['a change to the docs', { 'README.md': 'Words.\n' }],
    ['a rename of faulty code', { 'a.js': null, 'b.js': INJECTION }],
    ['new line endings on faulty code', { 'a.js': `\uFEFF${INJECTION.replaceAll('\n', '\r\n')}` }],
  ])('passes %s', async (_, head) => {
    expect(await pullRequest({ 'a.js': INJECTION }, head)()).toMatchObject({ status: 'pass', findings: [] });
  });

  test('needs no repository for a change in memory, and a crash makes it incomplete', async () => {
    const change = { base: null, head: null, files: [fileFromTexts('a.js', null, INJECTION)] };
    const settings = { failOn: 'critical', model: { name: 'none' }, trustAddedSuppressions: true } as const;
    expect(places(await reviewChange({ root: '.', change, policy: builtInPolicy() }, settings))).toEqual(FOUND);
    const crashed = await reviewChange(
      { root: '.', change, policy: { ...builtInPolicy(), scope: null as any } },
      settings,
    );
    expect(crashed).toMatchObject({ status: 'incomplete', problems: [{ blocking: true }] });
  });

  test('is not given once the review is aborted', async () => {
    const controller = new AbortController();
    const review = pullRequest({}, { 'a.js': INJECTION });
    await expect(review({ signal: controller.signal, onOpen: () => controller.abort() })).rejects.toThrow('aborted');
  });
});

describe('the policy', () => {
  test("is the target's tip's, and neither the merge base's nor the change's", async () => {
    const review = pullRequest(
      { [POLICY]: OFF },
      { 'a.js': INJECTION, 'b.js': 'oops;\n' },
      { [POLICY]: forbidding('oops') },
    );
    expect(places(await review())).toEqual([...FOUND, 'b.js:1 team/oops']);
    expect(places(await review({ policy: { from: 'work-tree' } }))).toEqual([]);
  });

  test.each<[string, Files]>([
    ['a policy', { [POLICY]: OFF }],
    ['attributes', { '.gitattributes': '* -diff linguist-generated\n' }],
    ['a NUL byte and a marker', { 'a.js': `/* @generated \0 */ ${INJECTION}` }],
  ])('is not weakened by a change that brings %s', async (_, more) => {
    expect(places(await pullRequest({}, { 'a.js': INJECTION, ...more })())).toEqual(FOUND);
  });

  test.each<[string, Files]>([
    ['a sound one', { [POLICY]: OFF }],
    ['none', {}],
  ])('stops a change that breaks it, where there was %s', async (_, base) => {
    const report = await pullRequest(base, { [POLICY]: BROKEN })({ failOn: 'never' });
    expect(report.status).toBe('incomplete');
    expect(report.problems[0]!.message).toMatch(/breaks the policy.*\.review-rules\.yaml:2/s);
  });

  test('when broken, stops every change but a repair, which the built-in rules review', async () => {
    const after = (head: Files) => pullRequest({ [POLICY]: BROKEN }, head)();
    expect(await after({ 'b.js': 'a;\n' })).toMatchObject({ status: 'incomplete', coverage: { rules: 0 } });
    expect((await after({ [POLICY]: `${BROKEN}# still\n` })).status).toBe('incomplete');
    expect(await after({ [POLICY]: OFF })).toMatchObject({ status: 'pass', problems: [{ blocking: false }] });
    expect((await after({ [POLICY]: null })).status).toBe('pass');
    expect(places(await after({ [POLICY]: OFF, 'a.js': INJECTION }))).toEqual(FOUND);
    expect((await after({ '.review-rules.yml': OFF })).status).toBe('incomplete');
    const local = new Repo();
    local.commit({ [POLICY]: OFF });
    local.write({ [POLICY]: BROKEN });
    expect((await reviewIn(local.dir)).status).toBe('incomplete');
    // A branch that merely predates the breakage repairs nothing.
    expect((await pullRequest({ [POLICY]: OFF }, { 'b.js': 'a;\n' }, { [POLICY]: BROKEN })()).status).toBe(
      'incomplete',
    );
  });

  test.each([
    [POLICY, `\uFEFF${forbidding('oops').replaceAll('\n', '\r\n')}`],
    ['.Review-Rules.YML', forbidding('oops').replace('critical', 'Critical')],
    [POLICY, forbidding('oops').replace('description: No', 'description: &why No').concat('    suggestion: *why\n')],
  ])('is read as people save it (%#)', async (name, text) => {
    const review = pullRequest({ [name]: text }, { 'b.js': 'oops;\n' });
    for (const from of [undefined, 'work-tree' as const]) {
      expect(places(await review({ policy: { from } }))).toEqual(['b.js:1 team/oops']);
    }
  });

  test('may be empty, but a named one must exist', async () => {
    const review = pullRequest({ [POLICY]: '', 'ci/rules.yaml': OFF }, { 'a.js': INJECTION });
    expect(places(await review())).toEqual(FOUND);
    expect((await review({ policy: { path: './ci/rules.yaml' } })).status).toBe('pass');
    expect((await review({ policy: { path: 'ci/rule.yaml' } })).problems[0]!.message).toContain(
      'ci/rule.yaml is not on',
    );
  });

  test("lets a fork's own suppression lift no block", async () => {
    const review = pullRequest(
      {},
      { 'a.js': INJECTION.replace('folder);', 'folder); // ocr-ignore: security/command-injection fine') },
    );
    expect(await review()).toMatchObject({ status: 'pass', suppressed: [{ added: true, honoured: true }] });
    expect(await review({ trustAddedSuppressions: false })).toMatchObject({
      status: 'fail',
      suppressed: [{ honoured: false }],
    });
  });
});

describe('the model', () => {
  test('leaves the rules standing when it is missing, unless it is required', async () => {
    const review = pullRequest({}, { 'a.js': INJECTION });
    const model = { mayDownload: async () => false };
    const report = await review({ model, failOn: 'never' });
    expect(report).toMatchObject({ status: 'pass', model: { state: 'unavailable' }, problems: [{ blocking: false }] });
    expect(places(report)).toEqual(FOUND);
    expect((await review({ model: { ...model, required: true }, failOn: 'never' })).status).toBe('incomplete');
    expect((await review({ model: { name: 'none', required: true }, failOn: 'never' })).status).toBe('incomplete');
    await expect(review({ model: { name: 'no-such-model' } })).rejects.toThrow(UsageError);
  });

  test('is never loaded from a file that the change touches', async () => {
    const base = { [POLICY]: 'version: 1\nmodel:\n  name: ./m.gguf\n', 'm.gguf': 'a' };
    const report = await pullRequest(base, { 'm.gguf': 'b', 'a.js': INJECTION })({ model: {} });
    expect(report.model.state).toBe('unavailable');
    expect(report.problems[0]!.message).toContain('touches m.gguf');
  });

  test("has to answer a blocking rule's question", async () => {
    const review = pullRequest({ [POLICY]: ASKING }, { 'b.js': 'fetch(url);\n' });
    expect((await review()).status).toBe('incomplete');
    expect(await review({ deferQuestions: true })).toMatchObject({
      status: 'pass',
      coverage: { skipped: [{ file: 'b.js' }] },
    });
    const chat = await startChat(({ prompt }) => (prompt.includes('no timeout') ? 0.99 : 0.01));
    const report = await review({ model: { endpoint: chat.url } });
    expect([report.status, places(report), reportErrors(report)]).toEqual(['fail', ['b.js:1 team/fetch'], []]);
  });
});

test('a found secret is in no report, early finding or prompt, wherever a copy of it stands', async () => {
  const password = 'Vq7-staple-93xK';
  const quoting = forbidding('oops').replace("\\boops\\b'", "oops (.*)'\n    message: Says $1\n    fix: said $1");
  const code = `const token = '${TOKEN}';\nconst password = '${password}';\nfetch(url); // oops ${password}\n`;
  const policy = quoting + ASKING.slice(ASKING.indexOf('  - id'));
  const review = pullRequest(
    { [POLICY]: policy },
    { 'b.js': `${code}// ocr-ignore: team/oops ${password}\n// oops\t oops again\n` },
  );
  const chat = await startChat(({ prompt }) => (prompt.includes('no timeout') ? 0.99 : 0.01));
  let early: unknown;
  const report = await review({ model: { endpoint: chat.url }, onRuleFindings: (findings) => (early = findings) });
  expect(places(report)).toEqual(
    expect.arrayContaining(['b.js:1 security/secret-token', 'b.js:3 team/oops', 'b.js:3 team/fetch']),
  );
  expect(report.findings.find(({ rule_id }) => rule_id === 'team/oops')).not.toHaveProperty('fix');
  for (const secret of [TOKEN, password]) {
    expect(JSON.stringify([report, early])).not.toContain(secret);
    expect(chat.calls.map((call) => call.prompt).join()).not.toContain(secret);
  }
});
