import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { CLAIM, GUARDED, reviewer, searching } from '../reading/setup.ts';
import { startChat } from '../support/model-servers.ts';
import { openPull, pullEvent, runAction } from '../support/github/runner.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';
import { ASKING_POLICY, NO_INJECTION } from './fixtures.ts';

const CHANGE = { 'src/export.js': NO_INJECTION };

test("the engine answers a team's question and writes a summary, though it fails the exam", async () => {
  const { github, pull } = await openPull(CHANGE, { base: ASKING_POLICY });
  const model = writeTinyModel(join(scratchFolder(), 'tiny.gguf'), { answer: 'yes' });
  const options = { inputs: { model, 'require-model': 'true' }, env: { OCR_THREADS: '1' } };
  const { code, report, outputs } = await runAction(github, pullEvent(github, pull), options);

  expect([code, report.model.state, report.model.exam.state]).toEqual([0, 'complete', 'failed']);
  expect(report.findings).toMatchObject([{ rule_id: 'team/archive', source: 'model' }]);
  expect(JSON.parse(readFileSync(outputs['sarif-file'], 'utf8')).runs[0].results).toHaveLength(1);
  expect(pull.threads).toHaveLength(1);
  expect(pull.comments[0].body).toContain(report.walkthrough.summary.slice(0, 20));
});

test("the model's own finding is a line comment with a one-click fix, and does not fail the gate", async () => {
  const base = { 'a.js': GUARDED, '.review-rules.yaml': `version: 1\n${searching()}` };
  const { github, pull } = await openPull({ 'a.js': GUARDED.replace('Dear ', 'Dear') }, { base });
  const claim = { ...CLAIM, line: 2, quote: "const prefix = 'Dear';", replacement: "const prefix = 'Dear ';" };
  const chat = await startChat(reviewer({ read: { findings: [claim] } }));
  const inputs = { model: '', endpoint: chat.url };
  const { code, outputs } = await runAction(github, pullEvent(github, pull), { inputs });
  expect([code, JSON.parse(outputs.result).high_count]).toEqual([0, 1]);
  expect(JSON.stringify(pull.threads)).toContain("suggestion\\n  const prefix = 'Dear ';");
});

test('a model that cannot be had is named in the first lines, and blocks only when it is required', async () => {
  const { github, pull } = await openPull(CHANGE, { base: ASKING_POLICY });
  const run = (inputs = {}) => runAction(github, pullEvent(github, pull), { inputs: { model: '', ...inputs } });
  expect((await run()).code).toBe(0);
  expect(pull.comments[0].body).toMatch(/^.*\n### ⚠️ Passed.*\n\n.*the model did not run/);
  expect((await run({ 'require-model': 'true' })).outputs.status).toBe('incomplete');
});

test('a pull request with nothing to ask downloads nothing', async () => {
  const { github, pull } = await openPull({ 'README.md': '# The shop\n' });
  const { code, report, requests } = await runAction(github, pullEvent(github, pull), { inputs: { model: '' } });
  expect([code, report.model.state]).toEqual([0, 'not-needed']);
  // The stand-in is the hub too.
  expect(requests.filter((route) => route !== 'query')).toEqual([
    expect.stringContaining('compare'),
    'POST /issues/1/comments',
  ]);
  expect(pull.comments[0].body.trim().split('\n')).toHaveLength(2);
});
