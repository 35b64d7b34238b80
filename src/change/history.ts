import { type Place, git } from './git.ts';

/** A file as one commit left it. */
export interface Version {
  commit: string;
  path: string;
  id: string;
  /** The blob that it replaces, in the first parent. */
  oldId: string | null;
  renamedFrom?: string;
}

/** A commit's id, or one of its entries. A merge's entry has a colon, a mode, an id and a letter for each parent. */
const RAW_OUTPUT = /(\w+)\0|:+((?:\d{6} )+)((?:\w{40,} )+)(?:R\d+\0([^\0]+)|[A-Z]+)\0([^\0]+)\0/gy;

/** The files that these commits added or changed, in the commits' order. A merge counts for what no parent had. */
export async function listVersions(place: Place, commits: string[]): Promise<Version[]> {
  const options = ['--stdin', '--root', '-r', '-c', '-M', '-l1000', '--raw', '-z', '--no-abbrev'];
  const raw = await git(place, ['diff-tree', ...options], `${commits.join('\n')}\n`);
  const versions: Version[] = [];
  let commit = '';
  for (const [, header, modes = '', ids = '', renamedFrom, path = ''] of raw.matchAll(RAW_OUTPUT)) {
    commit = header ?? commit;
    if (!/100\d{3} $/.test(modes)) continue;
    const blobs = ids.trim().split(' ');
    const oldId = modes.startsWith('100') ? (blobs[0] ?? null) : null;
    versions.push({ commit, path, id: blobs.at(-1) ?? '', oldId, renamedFrom });
  }
  return versions;
}

/** The commits that lead to `head` and to none of `known`, oldest first. */
export async function listCommits(place: Place, head: string, known: string[]): Promise<string[]> {
  const listed = await git(place, ['rev-list', '--topo-order', '--reverse', head, '--not', ...known, '--']);
  return listed.split('\n').filter(Boolean);
}

/** For each path that took part in a rename, every path that its file has had. */
export function pathsOfFiles(renames: [from: string, to: string][]): Map<string, Set<string>> {
  const paths = new Map<string, Set<string>>();
  for (const [from, to] of renames) {
    const all = (paths.get(from) ?? new Set([from])).add(to);
    paths.set(from, all).set(to, all);
  }
  return paths;
}
