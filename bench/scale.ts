// Reviews generated repositories at two sizes, to show that ten times the job costs at most ten times as much.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { assetPath } from '../src/assets.ts';
import { measure, run } from './model/measure.ts';
import { gitIn } from './samples.ts';

type Files = [path: string, text: string][];

interface Job {
  title: string;
  size: number;
  /** The base's files, and those that the change writes. */
  commits(size: number): [Files, Files];
}

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const pathOf = (at: number): string => `src/part${at % 100}/file${at}.js`;
const importOf = (at: number): string => `import { step${at} } from '../../${pathOf(at)}';\n`;
const step = (at: number, body: string): string => `export function step${at}(value) {\n  ${body}\n}\n`;
const filler = (at: number, lines: number): string =>
  times(
    lines / 4,
    (each) => `export function part${at}x${each}(a, b) {\n  const sum = a + b;\n  return sum;\n}\n`,
  ).join('');
const route = (body: string): string => `app.get('/', (req, res) => {\n  ${body}\n});\n`;

const JOBS: Job[] = [
  {
    title: 'edited small files',
    size: 10_000,
    commits: (size) => {
      const all = (body: string): Files => times(size, (at) => [pathOf(at), step(at, body)]);
      return [all('return value + 1;'), all('return value + 2;')];
    },
  },
  {
    title: 'bytes of a C array',
    size: 9_600_000,
    commits: (size) => [
      [],
      [['table.c', `char table[] = {\n${`${'0x1f, '.repeat(15)}0x20,\n`.repeat(size / 96)}};\n`]],
    ],
  },
  {
    title: 'lines around a 20-line change',
    size: 1_000_000,
    commits: (size) => [
      times(size / 200, (at) => [pathOf(at), step(at, 'return value;') + filler(at, 196)]),
      [['src/part0/route.js', importOf(1) + route('res.json(step1(req.query.name));') + filler(0, 16)]],
    ],
  },
  {
    title: 'files around a changed function',
    size: 100_000,
    commits: (size) => [
      times(size, (at) => [pathOf(at), step(at, 'return value;')]),
      [[pathOf(0), step(0, 'return eval(value);')]],
    ],
  },
  {
    title: 'callers of a changed function',
    size: 10_000,
    commits: (size) => [
      times(size, (at) => [pathOf(at), at ? importOf(0) + step(at, 'return step0(value);') : step(0, 'return value;')]),
      [[pathOf(0), step(0, 'return eval(value);')]],
    ],
  },
  {
    title: 'files in an import cycle',
    size: 10_000,
    commits: (size) => [
      times(size, (at) => [pathOf(at), importOf((at + 1) % size) + step(at, `return step${(at + 1) % size}(value);`)]),
      [['src/part0/route.js', importOf(0) + route('res.json(step0(req.query.name));')]],
    ],
  },
];

function commitOf(files: Files): string {
  const writes = files.map(([path, text]) => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`);
  return `commit refs/heads/main\ncommitter bench <bench@example.com> 0 +0000\ndata 0\n${writes.join('')}\n`;
}

const [only = ''] = process.argv.slice(2);
for (const { title, size, commits } of JOBS.filter(({ title }) => title.includes(only))) {
  for (const each of [size / 10, size]) {
    const cwd = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
    try {
      gitIn(cwd, 'init', '-q', '-b', 'main');
      execFileSync('git', ['fast-import', '--quiet'], { cwd, input: commits(each).map(commitOf).join('') });
      const args = [assetPath('cli.js'), 'review', '--commit', 'HEAD', '--model', 'none', '--format', 'json'];
      const { result, seconds, megabytes } = await measure(() =>
        run(process.execPath, args, cwd, { CI: '1', XDG_CACHE_HOME: cwd }),
      );
      const { status, findings } = JSON.parse(result);
      console.log(`${each} ${title}: ${seconds.toFixed(2)} s, ${megabytes} MB, ${status}, ${findings.length} findings`);
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }
}
