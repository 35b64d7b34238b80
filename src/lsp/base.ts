import { type Stats, unwatchFile, watchFile } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { type Repository, findRepository, gitIfAny } from '../change/git.ts';
import { describeObjects, readBlobs, textOfBlob } from '../change/objects.ts';
import { listEntries } from '../change/range.ts';
import { workTreeOf } from '../change/tree-store.ts';
import type { TreeAddress } from '../change/types.ts';
import { DEFAULT_POLICY_PATH } from '../policy/load.ts';

const POLL_MS = 500;

/** What an open file is compared with. */
export interface Base {
  repository: Repository;
  /** Null before the first commit. */
  commit: string | null;
  /** The other files, as they were listed at the last save. */
  tree: TreeAddress;
  path: string;
  /** Where it was in that commit, and what it held. Null for a new file. */
  oldPath: string | null;
  text: string | null;
}

/** The path that git knows, for a file or a folder that may not be on the disk yet. */
async function realPlace(path: string): Promise<{ real: string; folder: string }> {
  const folder = await realpath(dirname(path)).catch(() => undefined);
  if (folder) {
    const real = await realpath(path).catch(() => join(folder, basename(path)));
    return { real, folder: dirname(real) };
  }
  if (dirname(path) === path) return { real: path, folder: path };
  const above = await realPlace(dirname(path));
  return { real: join(above.real, basename(path)), folder: above.folder };
}

/** Undefined for a file that no commit would hold: outside a repository, in git's own folder, or ignored. */
export async function baseOf(file: string): Promise<Base | undefined> {
  const { real, folder } = await realPlace(file);
  const repository = await findRepository({ root: folder });
  if (!repository || real.startsWith(repository.commonDir + sep)) return undefined;
  const path = relative(repository.root, real).replaceAll(sep, '/');
  const [commit = null] = await describeObjects(repository, ['HEAD^{commit}'], 'objectname');
  const known = { repository, commit, path, tree: await workTreeOf(repository) };

  const text = commit && (await committedText(repository, commit, path));
  if (text !== null) return { ...known, oldPath: path, text };
  if (await gitIfAny(repository, ['check-ignore', '--', `./${path}`])) return undefined;
  // An unresolved conflict keeps git from telling renames.
  const staged = commit ? await listEntries(repository, { base: commit, head: null }).catch(() => []) : [];
  const oldPath = staged.find((entry) => entry.path === path)?.oldPath ?? null;
  return { ...known, oldPath, text: commit && oldPath && (await committedText(repository, commit, oldPath)) };
}

async function committedText(repository: Repository, commit: string, path: string): Promise<string | null> {
  let text: string | null = null;
  for await (const blob of readBlobs(repository, path.includes('\n') ? [] : [`${commit}:${path}`])) {
    // Text that takes the place of something unreadable is all new.
    if (blob) text = textOfBlob(blob) ?? '';
  }
  return text;
}

/** Calls back when HEAD or the policy may have changed, with no git process. Gives the function that ends this. */
export function watch({ root, gitDir }: Repository, policyPath: string | undefined, changed: () => void): () => void {
  // Whatever moves HEAD takes a lock in one of these folders, or adds to its log.
  const paths = [gitDir, join(gitDir, 'reftable'), join(gitDir, 'logs', 'HEAD')];
  const policies = policyPath ? [policyPath] : [DEFAULT_POLICY_PATH, DEFAULT_POLICY_PATH.replace('.yaml', '.yml')];
  paths.push(...policies.map((path) => resolve(root, path)));
  const listener = (now: Stats, before: Stats): unknown => now.mtimeMs !== before.mtimeMs && changed();
  for (const path of paths) watchFile(path, { interval: POLL_MS, persistent: false }, listener);
  return () => paths.forEach((path) => unwatchFile(path, listener));
}
