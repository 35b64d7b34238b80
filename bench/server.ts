// The server's latency on a repository's own commits and lines, and its memory over 10,000 mixed requests.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type Call, Server } from './clients.ts';
import { gitIn, seeded, sourceFiles, timeEach } from './samples.ts';

const { values, positionals } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true });
const [repository = ''] = positionals;
if (!repository) throw new Error('Usage: tsx bench/server.ts REPOSITORY [--only latency|memory]');
const SAMPLES = 200;
const MOST_CHANGED_LINES = 300;
const LOAD = { rounds: 10, requests: 1000, clients: 4, minutes: 10 };

const random = seeded();
const files = sourceFiles(repository);
const paths = new Set(files.map(({ path }) => path));

function changesSource(diff: string): boolean {
  return [...diff.matchAll(/^\+\+\+ b\/(.+)/gm)].some(([, path = '']) => paths.has(path));
}

/** The latest commits that change source, each as a diff of its own. */
function recentDiffs(): string[] {
  const log = gitIn(repository, 'log', '--no-merges', '-p', '--format=%x00', `-${10 * SAMPLES}`);
  return log
    .split('\0')
    .filter(changesSource)
    .filter((diff) => (diff.match(/^[-+]/gm)?.length ?? 0) <= MOST_CHANGED_LINES)
    .slice(0, SAMPLES);
}

function contextCall(): Call {
  const { path = '', lines = 1 } = files[random(files.length)] ?? {};
  return { path: `/context?file=${encodeURIComponent(path)}&line=${1 + random(lines)}` };
}

async function expectStatus(server: Server, call: Call, status = 200): Promise<void> {
  const answer = await server.send(call);
  if (answer.status !== status) throw new Error(`${call.path} gave ${answer.status}, not ${status}: ${answer.text}`);
}

async function latency(server: Server, diffs: string[]): Promise<void> {
  const analysis = (diff: string) => () => expectStatus(server, { path: '/analyze', body: { diff } });
  await timeEach('/analyze, whole commits', diffs.map(analysis));
  await timeEach('/analyze, repeated', diffs.map(analysis));
  // The first line keeps a commit of one file from being a repeat.
  const singles = diffs.flatMap((diff) => diff.split(/^(?=diff --git )/m).filter(changesSource)).slice(0, SAMPLES);
  await timeEach(
    '/analyze, one source file',
    singles.map((diff) => analysis(`One file\n${diff}`)),
  );
  const lines = Array.from({ length: SAMPLES }, contextCall);
  await timeEach(
    '/context, random lines',
    lines.map((call) => () => expectStatus(server, call)),
  );
}

/** Four in ten are bad. No good diff is sent twice, so none is answered from memory. */
function mixedCall(serial: number, diffs: string[]): [Call, number] {
  const diff = `Request ${serial}\n${diffs[random(diffs.length)]}`;
  const calls: [Call, number][] = [
    [{ path: '/analyze', body: { diff } }, 200],
    [
      { path: '/analyze', body: { diff: `--- /dev/null\n+++ b/a.js\n@@ -0,0 +1 @@\n+eval(req.query.a${serial})\n` } },
      200,
    ],
    [contextCall(), 200],
    [contextCall(), 200],
    [{ path: '/ruleset' }, 200],
    [{ path: '/review', body: { base: `HEAD~${1 + random(3)}` } }, 200],
    [{ path: '/analyze', body: serial % 3 ? { diff: `not a diff ${serial}` } : `{"diff": "${serial}` }, 400],
    [{ path: `/context?file=none${serial}&line=1` }, 404],
    [{ path: '/ruleset', headers: { origin: `http://page${serial}.invalid` } }, 403],
    serial % 200 === 9
      ? [{ path: '/analyze', body: 'x'.repeat(9 << 20), headers: { connection: 'close' } }, 413]
      : [{ path: '/feedback', body: { fingerprint: serial, verdict: 'great' } }, 400],
  ];
  return calls[serial % calls.length] as [Call, number];
}

async function memory(server: Server, diffs: string[], probe: string): Promise<void> {
  const deadline = Date.now() + LOAD.minutes * 60_000;
  let serial = 0;
  for (let round = 1; round <= LOAD.rounds && Date.now() < deadline; round++) {
    const client = async (): Promise<void> => {
      while (serial < round * LOAD.requests && Date.now() < deadline)
        await expectStatus(server, ...mixedCall(serial++, diffs));
    };
    await Promise.all(Array.from({ length: LOAD.clients }, client));
    server.child.kill('SIGUSR2');
    await sleep(2000);
    const { heapUsed, external, rss } = JSON.parse(readFileSync(probe, 'utf8')) as NodeJS.MemoryUsage;
    const [heap, outside, resident] = [heapUsed, external, rss].map((bytes) => (bytes / 2 ** 20).toFixed(1));
    console.log(`${serial} requests: heap ${heap} MiB, external ${outside} MiB, resident ${resident} MiB`);
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
const probe = join(scratch, 'memory.json');
const onSignal = `import { writeFileSync } from 'node:fs';
process.on('SIGUSR2', () => { gc(); writeFileSync(${JSON.stringify(probe)}, JSON.stringify(process.memoryUsage())) })`;
const nodeOptions = ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(onSignal)}`];
const diffs = recentDiffs();
const server = new Server({ cwd: repository, args: ['--model', 'none'], nodeOptions });
try {
  await server.url;
  if (values.only !== 'memory') await latency(server, diffs);
  if (values.only !== 'latency') await memory(server, diffs, probe);
} finally {
  await server.stop();
  rmSync(scratch, { recursive: true });
}
