import { ReviewError } from '../core/errors.ts';
import { fetchCommits, fetchMergeBase, fetchParent, fetchRange } from './fetch.ts';
import { type Repository, git, gitIfAny } from './git.ts';
import type { Target } from './target.ts';

/** A target with its commits found. */
export interface Range {
  /** The target branch's tip, where there is one. */
  tip?: string;
  /** Null when every file is new. */
  base: string | null;
  /** Null for the index. */
  head: string | null;
}

export async function resolveRange(repository: Repository, target: Exclude<Target, { kind: 'patch' }>): Promise<Range> {
  switch (target.kind) {
    case 'staged':
      return { base: (await gitIfAny(repository, ['rev-parse', '--quiet', '--verify', 'HEAD'])) ?? null, head: null };
    case 'all':
      return { base: null, head: (await fetchCommits(repository, [target.head]))[0] };
    case 'commit': {
      const [head] = await fetchCommits(repository, [target.commit]);
      return { base: await fetchParent(repository, head), head };
    }
    case 'range': {
      const given = target.mergeBase === undefined ? [] : [target.mergeBase];
      const [tip, head, known] = await fetchCommits(repository, [target.base, target.head, ...given]);
      const base = known ?? (await fetchMergeBase(repository, tip, head));
      await fetchRange(repository, base, head);
      return { tip, head, base };
    }
  }
}

/** Plumbing commands read few of the user's settings, and these options pin the rest. */
const PINNED = ['-r', '-M', '-l1000', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];

/** The git command that compares the two sides. */
export async function diffCommand(repository: Repository, range: Range, options: string[]): Promise<string[]> {
  const base = range.base ?? (await git(repository, ['hash-object', '-t', 'tree', '--stdin']));
  return range.head
    ? ['diff-tree', ...PINNED, ...options, base, range.head, '--']
    : ['diff-index', '--cached', '--ita-invisible-in-index', ...PINNED, ...options, base, '--'];
}

/** One changed path, before its content is read. */
export interface Entry {
  path: string;
  oldPath: string | null;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Of the head side, or of the base side of a deleted file. */
  mode: string;
  oldId: string | null;
  newId: string | null;
}

const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]+)|([A-Z]))\0([^\0]+)\0/gy;

export async function listEntries(repository: Repository, range: Range): Promise<Entry[]> {
  const raw = await git(repository, await diffCommand(repository, range, ['--raw', '-z', '--no-abbrev']));
  return Array.from(raw.matchAll(RAW_ENTRY), (match): Entry => {
    const [, oldMode = '', mode = '', oldId = '', newId = '', renamedFrom, letter, path = ''] = match;
    if (letter === 'U') {
      throw new ReviewError(`${path} has an unresolved conflict.`, 'Resolve it and stage it with git add.');
    }
    if (letter === 'D') return { path, oldPath: path, status: 'deleted', mode: oldMode, oldId, newId: null };
    // A link that became a file has no earlier text, so all of the file is new.
    if (letter === 'A' || letter === 'T') return { path, oldPath: null, status: 'added', mode, oldId: null, newId };
    return { path, oldPath: renamedFrom ?? path, status: renamedFrom ? 'renamed' : 'modified', mode, oldId, newId };
  });
}
