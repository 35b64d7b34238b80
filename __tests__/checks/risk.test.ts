import { expect, test } from '@jest/globals';
import { ocr } from '../support/cli.ts';
import { Repo } from '../support/repo.ts';

test('a dependency on a branch is reported when it is added, and not in an audit', async () => {
  const repo = new Repo();
  repo.commit({ 'package.json': '{}\n' });
  repo.commit({ 'package.json': '{\n  "dependencies": {\n    "namer": "example/namer#main"\n  }\n}\n' });
  const findings = async (...target) =>
    (await ocr(repo.dir, ['review', '--format', 'json', ...target])).json().findings;
  expect(await findings('--commit', 'HEAD')).toMatchObject([{ rule_id: 'risk/branch-dependency' }]);
  expect(await findings('--all')).toEqual([]);
});
