import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { shortHash } from '../../src/core/hash.ts';

/** One line of a suite's .jsonl file. A regression has `fixed`, `faulty` and `locations`; the others `base` and `head`. */
export interface Case {
  id: string;
  repo: string;
  base: string;
  head: string;
  fixed: string;
  faulty: string;
  /** What goes wrong, in the `introduced` suite. */
  fault?: string;
  locations?: { file: string; start: number; end: number }[];
}

/** Always the same ones, and a larger sample holds a smaller. */
export function sampleOf(folder: string, suite: string, size: number): Case[] {
  const lines = readFileSync(join(folder, `${suite}.jsonl`), 'utf8')
    .trim()
    .split('\n');
  const cases: Case[] = lines.map((line) => JSON.parse(line));
  return cases.sort((a, b) => shortHash(a.id).localeCompare(shortHash(b.id))).slice(0, size);
}

/** Lends a repository whose HEAD goes from one commit's tree to the other's. `clones` holds folders named owner+name. */
export async function withChange<T>(
  clones: string,
  { repo, base, head }: Pick<Case, 'repo' | 'base' | 'head'>,
  use: (folder: string, git: (...args: string[]) => string) => Promise<T>,
): Promise<T> {
  const clone = resolve(clones, repo.replace('/', '+'));
  const objects = ['.git', 'repo/.git', 'repo', '.'].map((inner) => join(clone, inner, 'objects')).find(existsSync);
  if (!objects) throw new Error(`There is no clone at ${clone}`);
  const folder = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid'];
  const git = (...args: string[]): string =>
    execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 });
  try {
    git('init', '-q');
    writeFileSync(join(folder, '.git/objects/info/alternates'), objects);
    const parent = git('commit-tree', '-m', 'Start', `${base}^{tree}`).trim();
    git('update-ref', 'HEAD', git('commit-tree', '-m', 'Update', '-p', parent, `${head}^{tree}`).trim());
    return await use(folder, git);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

const LABEL_TOLERANCE = 3;

export function isAtLabel({ locations = [] }: Case, { file, line }: { file: string; line: number }): boolean {
  return locations.some(
    (label) => label.file === file && label.start - LABEL_TOLERANCE <= line && line <= label.end + LABEL_TOLERANCE,
  );
}
