import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ReviewError } from '../core/errors.ts';
import { GitError, OBJECT_ID, type Place, git, gitIfAny } from './git.ts';

// A sparse or blobless checkout is a partial clone. Left to itself, git fetches each missing blob in its own request.

async function isPartial({ commonDir }: Place): Promise<boolean> {
  const packs = commonDir ? await readdir(join(commonDir, 'objects', 'pack')).catch(() => []) : [];
  return packs.some((name) => name.endsWith('.promisor'));
}

/** The id of each file of a revision, by path. */
async function blobsOf(place: Place, revision: string): Promise<Map<string, string>> {
  const listing = await git(place, ['ls-tree', '-r', '-z', '--full-tree', revision]);
  return new Map(Array.from(listing.matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g), ([, id = '', path = '']) => [path, id]));
}

async function missingAmong(place: Place, ids: string[]): Promise<Set<string>> {
  const missing = new Set(ids);
  if (missing.size === 0) return missing;
  // With --missing, git lists what it has and fetches nothing.
  const options = ['--objects', '--no-object-names', '--no-walk', '--missing=allow-any', '--ignore-missing', '--stdin'];
  for (const id of (await git(place, ['rev-list', ...options], `${ids.join('\n')}\n`)).split('\n')) missing.delete(id);
  return missing;
}

/** The files of a commit that the clone lacks: their ids, by path. A full clone answers without running git. */
export async function missingBlobs(place: Place, commit: string): Promise<Map<string, string>> {
  if (!(await isPartial(place))) return new Map();
  const blobs = await blobsOf(place, commit);
  const missing = await missingAmong(place, [...blobs.values()]);
  return new Map([...blobs].filter(([, id]) => missing.has(id)));
}

/** Fetches, in one request, those of these blobs that the clone lacks. Each is an id or `revision:path`. */
export async function fetchBlobs(place: Place, names: string[]): Promise<void> {
  if (names.length === 0 || !(await isPartial(place))) return;
  const missing = await missingAmong(place, await idsOf(place, names));
  if (missing.size === 0) return;
  const remote = await promisorRemote(place);
  const options = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--filter=blob:none'];
  // Offering the clone's commits would make the server leave out the blobs that they refer to.
  const command = ['-c', 'fetch.negotiationAlgorithm=noop', 'fetch', ...options, '--stdin', '--end-of-options', remote];
  await git(place, command, `${[...missing].join('\n')}\n`).catch((error) => {
    if (!(error instanceof GitError)) throw error;
    throw new ReviewError(
      `The files that this partial clone lacks could not be fetched from ${remote}: ${error.stderr.trim()}`,
      `Check the access to ${remote}, or check out without \`filter\` and \`sparse-checkout\`.`,
    );
  });
}

/** As `fetchBlobs`, but when the fetch fails it gives the ids that are still missing, so that the rest can be read. */
export async function tryFetchBlobs(place: Place, names: string[]): Promise<Set<string>> {
  try {
    await fetchBlobs(place, names);
    return new Set();
  } catch (error) {
    // A missing `revision:path` would look like a file that does not exist.
    if (!(error instanceof ReviewError) || names.some((name) => name.includes(':'))) throw error;
    return missingAmong(place, await idsOf(place, names));
  }
}

async function idsOf(place: Place, names: string[]): Promise<string[]> {
  const trees = new Map<string, Map<string, string>>();
  const ids = names.filter((name) => OBJECT_ID.test(name));
  for (const name of names) {
    const [, revision, path] = /^([^-:][^:]*):(.+)$/.exec(name) ?? [];
    if (!revision || !path) continue;
    if (!trees.has(revision)) trees.set(revision, await blobsOf(place, revision));
    const id = trees.get(revision)?.get(path);
    if (id) ids.push(id);
  }
  return ids;
}

async function promisorRemote(place: Place): Promise<string> {
  const settings = await gitIfAny(place, ['config', '--get-regexp', String.raw`^remote\..*\.promisor$`]);
  return /^remote\.(.+)\.promisor true$/m.exec(settings ?? '')?.[1] ?? 'origin';
}
