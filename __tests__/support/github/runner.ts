import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@jest/globals';
import { parse } from 'yaml';
import { GIT_ENV, Repo, scratchFolder } from '../repo.ts';
import { pullPayload } from './rest.ts';
import { GitHub } from './server.ts';
import { shortenWaits } from './short-waits.js';
import { type Pull, REPOSITORY } from './state.ts';

export const ACTION = parse(readFileSync('action.yml', 'utf8'));

const SHORT_WAITS = `data:text/javascript,import { shortenWaits } from '${import.meta.resolve('./short-waits.js')}'; shortenWaits();`;

export interface Event {
  name: string;
  payload: any;
  ref: string;
  /** The commit that actions/checkout takes. */
  sha: string;
}

export interface RunOptions {
  inputs?: Record<string, string>;
  env?: Record<string, string>;
  workspace?: Repo;
  /** Another copy of the Action. */
  folder?: string;
  /** Runs the source in this process, which is several times as quick. One run at a time. */
  inProcess?: boolean;
}

const repository = { full_name: REPOSITORY, default_branch: 'main' };

/** A pull request from the branch `work`, which is left checked out in the origin. */
export async function openPull(files: Record<string, string | Buffer>, { base = {}, fork = false } = {}) {
  const github = await GitHub.start();
  github.origin.commit({ 'README.md': '# Shop\n', ...base });
  github.origin.git('checkout', '-q', '-b', 'work');
  github.origin.commit(files);
  return { github, pull: github.open('work', { fork }), origin: github.origin };
}

export function pullEvent(github: GitHub, pull: Pull, name = 'pull_request'): Event {
  const payload = { repository, pull_request: pullPayload(github, pull) };
  if (name === 'pull_request_target') return { name, payload, ref: 'refs/heads/main', sha: github.sha('main') };
  const { origin } = github;
  const tree = origin.git('merge-tree', '--write-tree', pull.target, pull.branch);
  const sha = origin.git('commit-tree', tree, '-p', pull.target, '-p', pull.branch, '-m', 'Test merge');
  return { name, payload, ref: `refs/pull/${pull.number}/merge`, sha };
}

export function branchEvent(github: GitHub, name: string, branch: string, payload: object = {}): Event {
  return { name, payload: { repository, ...payload }, ref: `refs/heads/${branch}`, sha: github.sha(branch) };
}

export function pushEvent(github: GitHub, branch: string, before = '0'.repeat(40), forced = false) {
  return branchEvent(github, 'push', branch, { before, after: github.sha(branch), forced });
}

/** The end of a `pull_request` workflow's run. For a fork, GitHub lists no pull request in it. */
export function workflowRunEvent(github: GitHub, pull: Pull) {
  const { ref, sha, repo } = pullPayload(github, pull).head;
  const run = { event: 'pull_request', head_sha: sha, head_branch: ref, head_repository: repo, pull_requests: [] };
  return branchEvent(github, 'workflow_run', 'main', { workflow_run: run });
}

/** What actions/checkout leaves by default: one commit, detached. `sparse` is its `sparse-checkout` input. */
export function checkOut(github: GitHub, { sha }: Event, sparse?: string) {
  const workspace = new Repo();
  workspace.git('remote', 'add', 'origin', pathToFileURL(github.origin.dir).href);
  if (sparse) github.origin.git('config', 'uploadpack.allowFilter', 'true');
  workspace.git('fetch', '-q', '--depth=1', ...(sparse ? ['--filter=blob:none'] : []), 'origin', sha);
  if (sparse) workspace.git('sparse-checkout', 'set', sparse);
  workspace.git('checkout', '-q', '--detach', sha);
  return workspace;
}

/** Copies only what a release holds. With no node_modules, the engine has to be fetched. */
export function copyRelease(folder: string) {
  for (const path of ['action.yml', 'package.json', 'dist']) cpSync(path, join(folder, path), { recursive: true });
  return folder;
}

/** These tests run on real runners too, whose own variables must not reach the Action. */
export function cleanEnv() {
  const kept = Object.entries(process.env).filter(([name]) => !/^(GITHUB|ACTIONS|RUNNER|OCR)_/.test(name));
  return { ...Object.fromEntries(kept), ...GIT_ENV };
}

/** Runs the bundle as a runner does, with rules alone unless a model is named. */
export async function runAction(github: GitHub, event: Event, options: RunOptions = {}) {
  const temp = scratchFolder();
  const file = (name: string, text = '') => (writeFileSync(join(temp, name), text), join(temp, name));
  const given: Record<string, string> = { 'github-token': 'write-token', model: 'none', ...options.inputs };
  const inputs = Object.entries<any>(ACTION.inputs).map(([name, input]) => [
    `INPUT_${name.toUpperCase()}`,
    given[name] ?? input.default ?? '',
  ]);
  const cwd = (options.workspace ?? checkOut(github, event)).dir;
  const env = {
    ...cleanEnv(),
    ...github.env,
    ...Object.fromEntries(inputs),
    GITHUB_ACTIONS: 'true',
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(event.payload)),
    GITHUB_OUTPUT: file('output'),
    GITHUB_REF: event.ref,
    GITHUB_RUN_ID: '1',
    GITHUB_SHA: event.sha,
    GITHUB_STEP_SUMMARY: file('summary'),
    GITHUB_WORKSPACE: cwd,
    RUNNER_TEMP: temp,
    HF_ENDPOINT: github.url,
    OCR_MODEL_PATH: join(temp, 'models'),
    ...options.env,
  };

  const firstRequest = github.requests.length;
  file('waits');
  const args = ['--import', SHORT_WAITS, resolve(options.folder ?? '.', ACTION.runs.main)];
  const { code, log } = await (options.inProcess ? runSource(env) : execute(process.execPath, args, { cwd, env }));
  expect(github.rejections).toEqual([]);
  const written = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^(.+)<<(.+)\r?\n([^]*?)\r?\n\2/gm);
  const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
  return {
    code,
    log,
    outputs,
    get report() {
      return JSON.parse(readFileSync(outputs['report-file'], 'utf8'));
    },
    summary: readFileSync(join(temp, 'summary'), 'utf8'),
    annotations: log.split(/\r?\n/).filter((line) => /^::(error|warning|notice) .*file=/.test(line)),
    requests: github.requests.slice(firstRequest),
    /** The pauses that it asked for, in whole seconds. */
    waits: readFileSync(join(temp, 'waits'), 'utf8')
      .split('\n')
      .map((ms) => Math.ceil(+ms / 1000))
      .filter(Boolean),
  };
}

export const runInProcess: typeof runAction = (github, event, options) =>
  runAction(github, event, { ...options, inProcess: true });

async function runSource(env: NodeJS.ProcessEnv) {
  const [outerEnv, write] = [process.env, process.stdout.write];
  const restoreWaits = shortenWaits();
  let log = '';
  process.env = env;
  process.stdout.write = (text) => ((log += text), true);
  try {
    await import(`../../../src/action/main.ts?copy=${randomUUID()}`);
    return { code: process.exitCode ?? 0, log };
  } finally {
    process.env = outerEnv;
    process.stdout.write = write;
    process.exitCode = undefined;
    restoreWaits();
  }
}

/** Asynchronous, because the stand-in answers from this process. */
export function execute(program: string, args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) {
  return new Promise<{ code: unknown; log: string }>((done) => {
    execFile(program, args, { ...options, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? error.signal) : 0, log: stdout + stderr }),
    );
  });
}
