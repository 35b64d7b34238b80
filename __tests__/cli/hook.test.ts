import { chmodSync, existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { INJECTION, TOKEN, forbidding } from '../support/change.ts';
import { ocr, run } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';

const onPosix = process.platform === 'win32' ? test.skip : test;
const git = (repo: Repo, ...args: string[]) => run(repo.dir, ['git', ...args]);

function withScript(repo: Repo, path: string, text: string) {
  repo.write({ [path]: text });
  chmodSync(join(repo.dir, path), 0o755);
}

describe('pre-commit', () => {
  async function commit(repo: Repo, files: Record<string, string>, env = {}) {
    repo.write(files);
    repo.git('add', '-A');
    return run(repo.dir, ['git', 'commit', '-m', 'Change'], { env });
  }

  onPosix('stops a fault with neither ocr nor node on the PATH, and starts no download', async () => {
    const repo = new Repo();
    await ocr(repo.dir, ['hook', 'install', 'pre-commit']);
    const bin = scratchFolder();
    symlinkSync((await run('.', ['sh', '-c', 'command -v git'])).stdout.trim(), join(bin, 'git'));
    const env = { PATH: bin, OCR_MODEL: undefined, OCR_MODEL_PATH: scratchFolder() };
    const stopped = await commit(repo, { 'a.js': INJECTION }, env);
    expect([stopped.status, stopped.output]).toEqual([1, expect.stringMatching(/a\.js:3[^]*--no-verify/)]);
    expect((await commit(repo, { 'a.js': 'fine();\n' }, env)).status).toBe(0);
    expect(readdirSync(env.OCR_MODEL_PATH)).toEqual([]);
  });

  test('sees what git commit -a is about to commit, in a linked work tree too', async () => {
    const repo = new Repo();
    repo.commit({ 'src/a.js': 'fine();\n' });
    await ocr(repo.dir, ['hook', 'install', 'pre-commit']);
    const linked = join(scratchFolder(), 'linked');
    repo.git('worktree', 'add', '-q', linked);
    for (repo.dir of [repo.dir, linked]) {
      repo.write({ 'src/a.js': INJECTION });
      const stopped = await run(join(repo.dir, 'src'), ['git', 'commit', '-am', 'Change']);
      expect([stopped.status, stopped.output]).toEqual([1, expect.stringContaining('src/a.js:3')]);
    }
  });

  test("leaves a team's questions to a later review", async () => {
    const repo = new Repo();
    repo.commit({ '.review-rules.yaml': forbidding('fetch', '    ask: Is there no timeout?\n') });
    await ocr(repo.dir, ['hook', 'install', 'pre-commit']);
    const result = await commit(repo, { 'a.js': 'fetch(url);\n' });
    expect([result.status, result.output]).toEqual([0, expect.stringContaining('team/fetch was not answered')]);
  });

  onPosix.each([
    ['a shell script', '#!/bin/sh\n# caf\u00e9\necho "$(basename "$0") ran"\nexit 0\n'],
    ['another program', '#!/usr/bin/env node\nconsole.log("pre-commit ran");\n'],
  ])('keeps %s under core.hooksPath, and is undone exactly', async (_, script) => {
    const repo = new Repo();
    repo.git('config', 'core.hooksPath', "team's hooks");
    withScript(repo, "team's hooks/pre-commit", script);
    repo.write({ '.git/info/exclude': '*hooks\n', 'src/b.js': '' });
    for (const failOn of ['never', 'critical']) {
      await ocr(join(repo.dir, 'src'), ['hook', 'install', 'pre-commit', '--fail-on', failOn]);
    }
    expect((await commit(repo, { 'a.js': INJECTION })).status).toBe(1);
    expect((await commit(repo, { 'a.js': 'fine();\n' })).output.match(/Passed|pre-commit ran/g)).toEqual([
      'Passed',
      'pre-commit ran',
    ]);
    await ocr(repo.dir, ['hook', 'uninstall', 'pre-commit']);
    expect(readdirSync(join(repo.dir, "team's hooks"))).toEqual(['pre-commit']);
    expect(readFileSync(join(repo.dir, "team's hooks/pre-commit"), 'utf8')).toBe(script);
  });

  test('leaves no file behind where there was none', async () => {
    const repo = new Repo();
    for (const step of ['install', 'uninstall', 'uninstall'])
      expect((await ocr(repo.dir, ['hook', step, 'pre-commit'])).status).toBe(0);
    expect(existsSync(join(repo.dir, '.git/hooks/pre-commit'))).toBe(false);
  });
});

describe('pre-push', () => {
  /** The remote already holds a fault. */
  async function published(existingHook?: string) {
    const repo = new Repo();
    const remote = scratchFolder();
    repo.git('init', '-q', '--bare', remote);
    repo.git('remote', 'add', 'origin', remote);
    repo.commit({ 'old.js': INJECTION });
    repo.git('push', '-q', 'origin', 'main');
    if (existingHook) withScript(repo, '.git/hooks/pre-push', existingHook);
    await ocr(repo.dir, ['hook', 'install', 'pre-push']);
    return repo;
  }

  test('reviews the ref that is pushed, and only its new commits', async () => {
    const repo = await published('#!/bin/sh\nread name rest\necho "next hook: $1 $name"\n');
    repo.git('checkout', '-qb', 'faulty');
    repo.commit({ 'a.js': INJECTION.replace('ls', 'du') });
    repo.git('checkout', '-qb', 'sound', 'main');
    repo.commit({ 'b.js': 'fine();\n' });
    const stopped = await git(repo, 'push', 'origin', 'sound', 'faulty');
    expect([stopped.status, stopped.output.match(/\w+\.js:\d+/g)]).toEqual([1, ['a.js:3']]);
    expect((await ocr(repo.dir, ['explain', /ocr explain (\w+)/.exec(stopped.output)![1]!])).status).toBe(0);

    repo.git('checkout', '-q', 'faulty');
    const pushed = await git(repo, 'push', 'origin', 'sound');
    expect([pushed.status, pushed.output]).toEqual([0, expect.stringContaining('next hook: origin refs/heads/sound')]);
    expect((await git(repo, 'push', 'origin', ':sound', 'main:refs/tags/v1')).status).toBe(0);
    repo.commit({ 'a.js': 'fine();\n' });
    expect((await git(repo, 'push', 'origin', 'faulty')).status).toBe(0);
  });

  test('blames a merge or a rebase for nothing that is there already', async () => {
    const repo = await published();
    repo.git('checkout', '-qb', 'topic');
    const own = repo.commit({ 'b.js': INJECTION.replace('ls', 'df') });
    repo.git('checkout', '-q', 'main');
    repo.commit({ 'theirs.js': INJECTION.replace('ls', 'du') });
    repo.git('push', '-q', '--no-verify', 'origin', 'main', 'topic');
    repo.git('checkout', '-q', 'topic');
    repo.git('merge', '-q', '--no-edit', 'main');
    expect((await git(repo, 'push', 'origin', 'topic')).status).toBe(0);
    repo.git('reset', '-q', '--hard', 'main');
    repo.git('cherry-pick', own);
    expect((await git(repo, 'push', '-f', 'origin', 'topic')).output.match(/\w+\.js:\d+/g)).toEqual(['b.js:3']);
  });

  test('stops a secret that a later commit takes out again', async () => {
    const repo = await published();
    const leak = repo.commit({ 'key.js': `const key = '${TOKEN}';\n` });
    repo.commit({ 'key.js': 'const key = process.env.KEY;\n' });
    const { status, output } = await git(repo, 'push', 'origin', 'main');
    expect([status, output]).toEqual([1, expect.stringContaining(`${leak.slice(0, 12)} holds a secret`)]);
    expect(output).not.toContain(TOKEN);
  });

  test('reviews everything that goes to an empty remote', async () => {
    const repo = await published();
    const empty = scratchFolder();
    repo.git('init', '-q', '--bare', empty);
    expect((await git(repo, 'push', empty, 'main')).output).toContain('old.js:3');
  });
});
