// Times every interface, with rules alone, on stretches of a repository's own history of about each size.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Editor, Server } from './clients.ts';
import { median } from './model/cases.ts';
import { gitIn, sourceFiles } from './samples.ts';

const [origin, ...wanted] = process.argv.slice(2);
if (!origin) throw new Error('Usage: npm run bench -- REPOSITORY [CHANGED_LINES...]');
const SIZES = wanted.length > 0 ? wanted.map(Number) : [300, 10_000, 100_000];
const CLI = resolve('dist/cli.js');

const scratch = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
const cwd = join(scratch, 'clone');
const probe = join(scratch, 'peak');
const git = (...args: string[]): string => gitIn(cwd, ...args).trimEnd();
const onExit = `process.on('exit',()=>process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(probe)},String(process.resourceUsage().maxRSS)))`;
const env = {
  PATH: process.env.PATH,
  HOME: scratch,
  OCR_MODEL: 'none',
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(onExit)}`,
};

function report(title: string, times: number[]): void {
  const peak = Number(readFileSync(probe, 'utf8')) / 1024;
  console.log(
    `  ${title.padEnd(22)}${(median(times) / 1000).toFixed(3).padStart(8)} s${peak.toFixed(0).padStart(6)} MB`,
  );
}

function time(title: string, runs: number, [program = '', ...args]: string[], extra: object = {}): void {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(program, args, { cwd, env: { ...env, ...extra }, maxBuffer: Infinity });
    if (status !== 0 && status !== 1) throw new Error(`${title} exited with ${status}: ${stderr}`);
    return performance.now() - start;
  });
  report(title, times);
}

const ocr = (...args: string[]): string[] => [process.execPath, CLI, ...args];

function changedLines(base: string): number {
  const counts = git('diff', '--shortstat', base, 'HEAD').match(/\d+(?= (insert|delet))/g) ?? [];
  return counts.reduce((sum, count) => sum + Number(count), 0);
}

/** The nearest ancestor that differs from HEAD by this many lines. */
function baseFor(lines: number, history: string[]): string {
  let [low, high] = [1, history.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (changedLines(history[middle] ?? '') >= lines) high = middle;
    else low = middle + 1;
  }
  return history[low] ?? '';
}

function actionEnv(base: string, head: string): object {
  const file = (name: string, text = ''): string => (writeFileSync(join(scratch, name), text), join(scratch, name));
  const event = { before: base, after: head, repository: { default_branch: 'main' } };
  return {
    GITHUB_EVENT_NAME: 'push',
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(event)),
    GITHUB_REF: 'refs/heads/main',
    GITHUB_SHA: head,
    GITHUB_REPOSITORY: 'bench/bench',
    GITHUB_WORKSPACE: cwd,
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
    RUNNER_TEMP: scratch,
    // With no token it has nobody to call.
    GITHUB_API_URL: 'http://127.0.0.1:1',
    INPUT_MODEL: 'none',
    INPUT_COMMENT: 'none',
  };
}

async function timeService<Client extends Server | Editor>(
  title: string,
  client: Client,
  use: (client: Client) => Promise<number>,
): Promise<void> {
  const took = await use(client).finally(() => client.stop());
  report(title, [took]);
}

async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function timeAll(base: string, head: string, runs: number): Promise<void> {
  const patch = join(scratch, 'change.diff');
  writeFileSync(patch, gitIn(cwd, 'diff', base, head));
  time('review --base', runs, ocr('review', '--base', base));
  time('review --diff', runs, ocr('review', '--diff', patch));
  time('review --dry-run', runs, ocr('review', '--base', base, '--dry-run'));
  time('diff', runs, ocr('diff', '--base', base));
  time('log', runs, ocr('log', `${base}..${head}`));
  time('Action', runs, [process.execPath, resolve('dist/action.js')], actionEnv(base, head));
  await timeService('serve, first /review', new Server({ cwd, env }), async (server) => {
    await server.url;
    return elapsed(async () => {
      const { status, text } = await server.send({ path: '/review', body: { base, head } });
      if (status !== 200) throw new Error(text);
    });
  });

  const changed = new Set(git('diff', '--name-only', '-z', base, head).split('\0'));
  const sources = sourceFiles(cwd).filter(({ path }) => changed.has(path));
  git('reset', '--soft', base);
  try {
    time('review, staged', runs, ocr('review'));
    time('pre-commit hook', runs, [join(cwd, '.git/hooks/pre-commit')]);
    await timeService(`lsp, ${sources.length} files`, await new Editor({ cwd, env }).initialize(), (editor) =>
      elapsed(async () => {
        for (const { path } of sources) await editor.open(path, readFileSync(join(cwd, path), 'utf8'));
      }),
    );
  } finally {
    git('reset', '--soft', head);
  }
}

try {
  gitIn(scratch, 'clone', '-q', '--shared', resolve(origin), cwd);
  const history = git('rev-list', '--first-parent', 'HEAD').split('\n');
  spawnSync(process.execPath, [CLI, 'hook', 'install', 'pre-commit'], { cwd, env });
  time('bare Node', 15, [process.execPath, '-e', '']);
  time('--help', 15, ocr('--help'));
  time('rules list', 5, ocr('rules', 'list'));
  time('models list', 5, ocr('models', 'list'));
  for (const size of SIZES) {
    const base = baseFor(size, history);
    console.log(git('diff', '--shortstat', base, 'HEAD').trim());
    await timeAll(base, history[0] ?? '', size > 1000 ? 1 : 9);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
