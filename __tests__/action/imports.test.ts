import { expect, test } from '@jest/globals';
import { branchEvent, checkOut, openPull, pullEvent, runAction } from '../support/github/runner.ts';
import { POLICY, faulty } from './fixtures.ts';

function sarif(name: string, lines: number[]) {
  const results = lines.map((startLine) => ({
    ruleId: 'F401',
    level: 'error',
    message: { text: 'os is imported but unused' },
    locations: [{ physicalLocation: { artifactLocation: { uri: 'app.py' }, region: { startLine } } }],
  }));
  return JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name } }, results }] });
}

test("another tool's finding gets a line comment, and is fixed only once that tool has looked again", async () => {
  const { github, pull } = await openPull({ 'app.py': 'import os\n' });
  const run = (files: Record<string, string>, paths = Object.keys(files)) => {
    const event = pullEvent(github, pull);
    const workspace = checkOut(github, event);
    workspace.write(files);
    return runAction(github, event, { workspace, inputs: { import: paths.join('\r\n') } });
  };
  const body = () => pull.threads[0].comments[0].body;

  const { outputs } = await run({ 'lint results/a.sarif': sarif('ruff', [1]), 'b.sarif': sarif('other', []) });
  expect(outputs).toMatchObject({ status: 'pass', 'high-count': '1' });
  expect(body()).toContain('(`ruff/F401`) os is imported');

  expect((await run({}, ['absent.sarif'])).outputs.status).toBe('incomplete');
  await run({ 'b.sarif': sarif('other', []) });
  expect(body()).not.toContain('Fixed');
  await run({ 'a.sarif': sarif('ruff', []) });
  expect(body()).toContain('Fixed');
});

test('an audit leaves out what its baseline holds', async () => {
  const { github, origin } = await openPull({ 'old.js': faulty('old') }, { base: POLICY });
  const audit = (options = {}) => runAction(github, branchEvent(github, 'workflow_dispatch', 'work'), options);
  const first = await audit();
  origin.commit({ 'new.js': faulty('fresh') });
  const { report } = await audit({ inputs: { baseline: first.outputs['report-file'] } });
  expect(report).toMatchObject({ baselined: 1, findings: [{ file: 'new.js' }] });
});
