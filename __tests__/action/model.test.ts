import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { openPull, pullEvent, runAction } from '../support/github/runner.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';
import { ASKING_POLICY, NO_INJECTION } from './fixtures.ts';

const CHANGE = { 'src/export.js': NO_INJECTION };

test("the engine answers a team's question, and an unmeasured model's own guesses stay folded away", async () => {
  const logic =
    'export function last(items) {\n  if (items.length > 0) return items[items.length - 2];\n  return null;\n}\n';
  const { github, pull } = await openPull({ ...CHANGE, 'src/last.js': logic }, { base: ASKING_POLICY });
  const model = writeTinyModel(join(scratchFolder(), 'tiny.gguf'), { answer: 'yes' });
  const options = { inputs: { model, 'require-model': 'true' }, env: { OCR_THREADS: '1' } };
  const { code, report, outputs, annotations } = await runAction(github, pullEvent(github, pull), options);

  expect([code, report.model.state]).toEqual([0, 'complete']);
  const measured = report.findings.filter((finding: any) => !finding.unmeasured);
  expect(measured).toMatchObject([{ rule_id: 'team/archive', source: 'model' }]);
  expect(report.findings.length).toBeGreaterThan(1);
  expect(JSON.parse(outputs.result)).toMatchObject({ high_count: 0, medium_count: 1 });
  expect(JSON.parse(readFileSync(outputs['sarif-file'], 'utf8')).runs[0].results).toHaveLength(1);
  expect([pull.threads.length, annotations]).toEqual([1, []]);
  expect(pull.comments[0].body).toContain('<summary>Unmeasured');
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
  expect(requests).toEqual([expect.stringContaining('compare'), 'query', 'POST /issues/1/comments']);
  expect(pull.comments[0].body.trim().split('\n')).toHaveLength(2);
});
