import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runCommand } from '../../src/action/subprocess.ts';
import { copyRelease, openPull, pullEvent, runAction } from '../support/github/runner.ts';
import { listen } from '../support/model-servers.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';
import { ASKING_POLICY, NO_INJECTION } from './fixtures.ts';

test('a command gives its status and its errors, and is not waited for after an abort', async () => {
  const node = (code: string, signal?: AbortSignal) => runCommand('node', ['-e', code], { cwd: '.', signal });
  expect(await node('process.stderr.write("no"); process.exitCode = 3')).toMatchObject({ exitCode: 3, stderr: 'no' });
  const controller = new AbortController();
  const running = node('', controller.signal);
  controller.abort(new Error('stopped'));
  await expect(running).rejects.toThrow('stopped');
});

test("the engine is fetched by the runner's npm, whose output cannot command the runner", async () => {
  const { github, pull } = await openPull({ 'src/export.js': NO_INJECTION }, { base: ASKING_POLICY });
  const registry = await listen((_, response) => {
    response.writeHead(403, { 'content-type': 'application/json' }).end('{"error":"##[error]closed"}');
  });
  const { code, report, log } = await runAction(github, pullEvent(github, pull), {
    folder: copyRelease(scratchFolder()),
    inputs: { model: writeTinyModel(join(scratchFolder(), 'tiny.gguf'), { answer: 'no' }), comment: 'none' },
    env: { npm_config_registry: registry, npm_config_cache: scratchFolder() },
  });
  expect([code, report.model.state]).toEqual([0, 'unavailable']);
  expect(report.problems).toMatchObject([{ message: expect.stringMatching(/could not be fetched: .*403/) }]);
  expect(log).toContain('closed');
  expect(log).not.toContain('##[');
});
