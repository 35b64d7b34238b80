// Times an audit of a checked-out repository beside Semgrep's, each with every core.
import { execFileSync, spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { assetPath } from '../../src/assets.ts';
import { scanWithSemgrep } from './semgrep-scan.ts';

const [repository, ...paths] = process.argv.slice(2);
if (!repository) throw new Error('Usage: tsx bench/peers/audit.ts REPOSITORY [PATH...]');
process.chdir(repository);

function seconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

const files = execFileSync('git', ['ls-files', '-z', ...paths], { encoding: 'utf8', maxBuffer: Infinity })
  .split('\0')
  .slice(0, -1);
const ours = seconds(() => {
  const args = [assetPath('cli.js'), 'review', '--all', '--format', 'sarif', '--model', 'none', ...paths];
  const { status, stderr } = spawnSync(process.execPath, args, { maxBuffer: Infinity });
  if (status !== 0 && status !== 1) throw new Error(`ocr exited with ${status}: ${stderr}`);
});
const theirs = seconds(() => scanWithSemgrep(files, availableParallelism()));
console.log(
  `${files.length} files: ocr ${ours.toFixed(1)} s, semgrep ${theirs.toFixed(1)} s, ${(theirs / ours).toFixed(1)}×`,
);
