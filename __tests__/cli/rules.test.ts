import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { ocr as cli } from '../support/cli.ts';
import { startChat } from '../support/model-servers.ts';
import { GIT_ENV, Repo } from '../support/repo.ts';

function ocr(cwd: string, ...args: string[]) {
  const env = { ...process.env, ...GIT_ENV, FORCE_COLOR: '0' };
  return spawnSync(process.execPath, [resolve('dist/cli.js'), ...args], { cwd, env, encoding: 'utf8' });
}

test('a policy is started, checked, tested, listed and applied from a subfolder', () => {
  const repo = new Repo();
  repo.commit({ 'lib/Keep.java': '' });
  const [folder, path] = [join(repo.dir, 'lib'), join(repo.dir, '.review-rules.yaml')];
  const rules = (...args: string[]) => ocr(folder, 'rules', ...args);

  expect(rules('check')).toMatchObject({ status: 2, stderr: expect.stringContaining('ocr rules init') });
  expect(rules('init', '--lang', 'jav')).toMatchObject({ status: 2, stderr: expect.stringContaining('"java"') });
  expect(rules('init', '--lang', 'Java').status).toBe(0);
  expect(rules('test')).toMatchObject({ status: 0, stdout: expect.stringContaining('4 examples passed, 0 failed') });

  repo.write({ 'lib/A.java': 'class A {\n  void f() { System.exit(2); }\n}\n' });
  repo.git('add', '-A');
  const report = JSON.parse(ocr(folder, 'review', '--model', 'none', '--format', 'json').stdout);
  expect(report.findings).toMatchObject([{ rule_id: 'team/no-exit-java', file: 'lib/A.java', line: 2 }]);

  const listing = JSON.parse(rules('list', '--format', 'json').stdout);
  expect(new Ajv().validate(JSON.parse(readFileSync('schemas/rules.schema.json', 'utf8')), listing)).toBe(true);
  expect(listing.rules).toContainEqual(expect.objectContaining({ id: 'team/do-not-merge', origin: 'policy' }));

  appendFileSync(path, '  - { id: mine, triggers: [{ pattern: a }], examples: { bad: [b] } }\n');
  expect(rules('test')).toMatchObject({ status: 1, stdout: expect.stringContaining('it was not reported') });
  expect(rules('init').status).toBe(2);
  expect(readFileSync(path, 'utf8')).toContain('id: mine');

  appendFileSync(path, 'scop: {}\n');
  expect(rules('check')).toMatchObject({ status: 2, stderr: expect.stringMatching(/yaml:\d+: .*"scope"/) });
});

test('rules test shows whether the model can tell the examples of an ask: rule apart', async () => {
  const repo = new Repo();
  const rule = `{ id: team/timeout, triggers: [{ pattern: query }], ask: Can it hang, examples: { bad: ['query(a)'], good: ['query(a, LIMIT)'] } }`;
  repo.commit({ '.review-rules.yaml': `version: 1\nrules: [${rule}]\n` });
  const withModel = async (good: number) => {
    const { url } = await startChat(({ prompt }) => (prompt.includes('LIMIT') ? good : 0.9));
    return cli(repo.dir, ['rules', 'test', '--model', 'stand-in', '--endpoint', url]);
  };
  expect(await withModel(0.5)).toMatchObject({ status: 0, stdout: expect.stringContaining('threshold of 0.7') });
  expect(await withModel(0.9)).toMatchObject({ status: 1, stdout: expect.stringContaining('is undecided') });
  expect(await cli(repo.dir, ['rules', 'test'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('only where the rule asks'),
  });
});
