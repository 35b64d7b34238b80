import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';

const SAMPLE_MS = 50;

/** Standard output, whatever the exit status. */
export function run(program: string, args: string[], cwd: string, env: Record<string, string> = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 }, (error, stdout) =>
      typeof error?.code === 'string' ? reject(error) : resolve(stdout),
    );
  });
}

/** Wall time, and the most memory that this process's descendants held together. Memory is known only on Linux. */
export async function measure<T>(work: () => Promise<T>): Promise<{ result: T; seconds: number; megabytes: number }> {
  let kilobytes = 0;
  const sampler = setInterval(() => (kilobytes = Math.max(kilobytes, heldBelow(String(process.pid)))), SAMPLE_MS);
  const started = performance.now();
  const result = await work().finally(() => clearInterval(sampler));
  return { result, seconds: (performance.now() - started) / 1000, megabytes: Math.round(kilobytes / 1024) };
}

function heldBelow(pid: string): number {
  const children = proc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  const peakOf = (child: string): number => Number(/VmHWM:\s*(\d+)/.exec(proc(`${child}/status`))?.[1] ?? 0);
  return children.reduce((sum, child) => sum + peakOf(child) + heldBelow(child), 0);
}

function proc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}
