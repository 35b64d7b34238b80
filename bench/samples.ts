import { execFileSync } from 'node:child_process';
import { roleOf } from '../src/change/role.ts';
import { hasProgramModel, languageOf } from '../src/languages/names.ts';

export function gitIn(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
}

/** The source files of HEAD, with their lengths. */
export function sourceFiles(repository: string): { path: string; lines: number }[] {
  return [...gitIn(repository, 'grep', '-I', '-z', '-c', '', 'HEAD').matchAll(/HEAD:([^\0]+)\0(\d+)\n/g)]
    .map(([, path = '', lines]) => ({ path, lines: Number(lines) }))
    .filter(({ path }) => hasProgramModel(languageOf(path)) && roleOf(path) === 'source');
}

/** Whole numbers below a bound, the same in every run. */
export function seeded(): (bound: number) => number {
  let state = 1;
  return (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
}

/** Times the calls one after another, for at most a minute. The first, which loads things, is shown apart. */
export async function timeEach(title: string, calls: (() => Promise<unknown>)[]): Promise<void> {
  const times: number[] = [];
  const deadline = performance.now() + 60_000;
  for (const call of calls) {
    const start = performance.now();
    if (start > deadline) break;
    await call();
    times.push(performance.now() - start);
  }
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1)} ms`;
  console.log(`${title}: ${times.length} calls, median ${at(0.5)}, p95 ${at(0.95)}, first ${times[0]?.toFixed(0)} ms`);
}
