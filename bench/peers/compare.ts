// Times the rules beside Semgrep and ESLint on the same ordinary commits, one process at a time.
// The wrappers beside this file say what they need. They run as they are on Node 24, so run this on Node 24 too.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { median, sampleOf, withChange } from '../model/cases.ts';

const [cases = '', clones = '', size = '20'] = process.argv.slice(2);
if (!clones) throw new Error('Usage: npm run bench:peers -- CASES CLONES [COMMITS]');

const PEERS = { semgrep: /\.([cm]?[jt]sx?|py|java|go|rs|kt|[ch]|php|rb)$/, eslint: /\.[cm]?[jt]sx?$/ };

function seconds(cwd: string, script: string, ...args: string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [resolve(script), ...args], { cwd, maxBuffer: Infinity });
  if (status !== 0 && status !== 1) throw new Error(`${script} exited with ${status}: ${stderr}`);
  return (performance.now() - start) / 1000;
}

for (const [peer, reads] of Object.entries(PEERS)) {
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (const commit of sampleOf(cases, 'ordinary', Infinity)) {
    if (ours.length >= Number(size)) break;
    await withChange(clones, commit, async (folder, git) => {
      const files = git('diff', '--name-only', '-z', '--diff-filter=d', 'HEAD~', 'HEAD').split('\0').slice(0, -1);
      if (!files.some((file) => reads.test(file))) return;
      git('read-tree', 'HEAD');
      git('checkout-index', '--', ...files);
      ours.push(seconds(folder, 'dist/cli.js', 'review', '--commit', 'HEAD', '--format', 'sarif', '--model', 'none'));
      theirs.push(seconds(folder, `bench/peers/${peer}.ts`, 'HEAD~', ...files));
    });
  }
  const [our, their] = [median(ours), median(theirs)];
  console.log(
    `${ours.length} commits: ocr ${our.toFixed(2)} s, ${peer} ${their.toFixed(2)} s, ${(their / our).toFixed(1)}×`,
  );
}
