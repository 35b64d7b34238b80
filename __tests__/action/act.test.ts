import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import {
  type Event,
  checkOut,
  cleanEnv,
  copyRelease,
  execute,
  openPull,
  pullEvent,
  pushEvent,
} from '../support/github/runner.ts';
import type { GitHub } from '../support/github/server.ts';
import { startHub } from '../support/model-servers.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';
import { ASKING_POLICY, INJECTION, NO_INJECTION } from './fixtures.ts';

const WORKFLOW = `name: Review
on: [pull_request, push]
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - run: cp -R "$CHECKOUT/." . # act's own checkout leaves out .git
      - uses: ./reviewer
        id: review
        with:
          model: hf:team/tiny/tiny.gguf
          require-model: true
      - if: \${{ !cancelled() }}
        env:
          CRITICAL: \${{ fromJson(steps.review.outputs.result).critical_count }}
          REPORT: \${{ steps.review.outputs.report-file }}
        run: echo "critical=$CRITICAL tokens=$(node -p 'require(process.env.REPORT).usage.prompt_tokens')"
`;

/** Runners that share nothing but act's cache server. */
async function runners(github: GitHub) {
  const home = scratchFolder();
  const weights = process.env.OCR_TEST_WEIGHTS ?? writeTinyModel(join(home, 'tiny.gguf'), { answer: 'no' });
  const hub = await startHub(readFileSync(weights));
  const run = async (event: Event) => {
    const { dir } = checkOut(github, event);
    copyRelease(join(dir, 'reviewer'));
    rmSync(join(home, 'store'), { recursive: true, force: true });
    writeFileSync(join(home, 'workflow.yml'), WORKFLOW);
    writeFileSync(join(home, 'event.json'), JSON.stringify({ ...event.payload, ref: event.ref }));
    const variables = {
      ...github.env,
      GITHUB_REF: event.ref,
      CHECKOUT: dir,
      HF_ENDPOINT: hub.url,
      // Other tests run beside this one, and the engine's threads suffer from a busy core.
      OCR_THREADS: '1',
      OCR_MODEL_PATH: join(home, 'store'),
    };
    const args = [
      [event.name, '--workflows', join(home, 'workflow.yml'), '--eventpath', join(home, 'event.json')],
      ['--platform', 'ubuntu-latest=-self-hosted', '--container-daemon-socket', '-'],
      ['--action-offline-mode', '--pull=false', '--action-cache-path', join(home, 'actions')],
      ['--cache-server-addr', '127.0.0.1', '--cache-server-path', join(home, 'cache')],
      ['--artifact-server-addr', '127.0.0.1', '--secret', 'GITHUB_TOKEN=write-token'],
      Object.entries(variables).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ].flat();
    const { code, log } = await execute('act', args, {
      cwd: dir,
      env: { ...cleanEnv(), ACT_DISABLE_VERSION_CHECK: '1' },
    });
    const [, critical, tokens] = /critical=(\d+) tokens=(\d+)/.exec(log) ?? [];
    if (!critical) throw new Error(log);
    expect(github.rejections).toEqual([]);
    return {
      code,
      log,
      critical: +critical,
      asked: +tokens > 0,
      saves: log.split('Cache saved successfully').length - 1,
    };
  };
  return { run, hub };
}

// .ci/run installs act and sets this.
(process.env.OCR_TEST_WORKFLOWS ? describe : describe.skip)('under act', () => {
  test('a push to the default branch fills the cache, a bad pull request fails, and its fix passes', async () => {
    const { github, pull, origin } = await openPull({ 'src/export.js': INJECTION }, { base: ASKING_POLICY });
    const { run, hub } = await runners(github);

    // The model and the engine, though there is nothing to ask.
    const push = pushEvent(github, 'main', github.sha('main'));
    expect(await run(push)).toMatchObject({ code: 0, asked: false, saves: 2 });
    expect(await run(push)).toMatchObject({ saves: 0, log: expect.not.stringContaining('Cache restored') });

    // The answers, though the gate fails.
    const bad = await run(pullEvent(github, pull));
    expect(bad).toMatchObject({ code: 1, critical: 1, asked: true, saves: 1 });
    expect(bad.log.match(/Cache restored successfully/g)).toHaveLength(2);
    expect(pull.comments).toMatchObject([{ body: expect.stringContaining('Failed: 1 critical') }]);

    expect(pull.comments[0].body).toContain('Summary by the model');

    origin.commit({ 'src/export.js': NO_INJECTION });
    expect(await run(pullEvent(github, pull))).toMatchObject({ code: 0, critical: 0, asked: true, saves: 1 });
    expect(pull.comments).toMatchObject([{ body: expect.stringContaining('Passed') }]);

    // With nothing new to ask, only the answers are restored.
    const again = await run(pullEvent(github, pull));
    expect(again).toMatchObject({ code: 0, asked: false, saves: 0 });
    expect(again.log.match(/Cache restored successfully/g)).toHaveLength(1);
    expect(hub.downloads).toHaveLength(1);
  }, 600_000);

  test('a pull request that finds the cache empty saves its answers, and neither the model nor the engine', async () => {
    const { github, pull } = await openPull({ 'src/export.js': NO_INJECTION }, { base: ASKING_POLICY });
    const { run } = await runners(github);
    const cold = await run(pullEvent(github, pull));
    expect(cold).toMatchObject({ code: 0, asked: true, saves: 1 });
    expect(cold.log).toContain('No cache had the model');
  }, 600_000);
});
