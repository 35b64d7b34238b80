import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ReviewError } from '../core/errors.ts';
import { GitError, OBJECT_ID, type Repository, git, gitIfAny } from './git.ts';
import { describeObjects } from './objects.ts';

const DEEPENING = ['--deepen=20', '--deepen=200', '--deepen=2000', '--unshallow'];
const WHOLE_HISTORY = 'or check out the whole history (fetch-depth: 0)';

/** The commits at which a shallow clone's history is cut. */
async function shallowCommits(repository: Repository): Promise<Set<string>> {
  const text = await readFile(join(repository.commonDir, 'shallow'), 'utf8').catch(() => '');
  return new Set(text.split('\n').filter(Boolean));
}

async function remoteOf(repository: Repository): Promise<string | undefined> {
  const remotes = (await git(repository, ['remote'])).split('\n').filter(Boolean);
  return remotes.includes('origin') ? 'origin' : remotes[0];
}

/** Brings objects only: no branch, tag or file of the clone changes. */
async function fetch(repository: Repository, remote: string, options: string[], wanted: string[]): Promise<void> {
  const quietly = ['--quiet', '--no-tags', '--no-prune', '--no-recurse-submodules', '--refmap='];
  await git(repository, ['fetch', ...quietly, ...options, '--end-of-options', remote, ...wanted]).catch((error) => {
    if (!(error instanceof GitError)) throw error;
    throw new ReviewError(
      `${wanted.slice(0, 2).join(' and ')} could not be fetched from ${remote}: ${error.stderr.trim()}`,
      `Check the name and the access to ${remote}, ${WHOLE_HISTORY}.`,
    );
  });
}

async function lookUp(repository: Repository, revisions: string[]): Promise<(string | undefined)[]> {
  const names = revisions.map((revision) => (/[\0\n]/.test(revision) ? '' : `${revision}^{commit}`));
  // A partial clone would fetch a missing commit by itself, with the whole of its history.
  return describeObjects({ ...repository, env: { ...repository.env, GIT_NO_LAZY_FETCH: '1' } }, names, 'objectname');
}

/** Gives the commit id of each revision, fetching the ones that the clone lacks. A full clone stays full. */
export async function fetchCommits<const Revisions extends string[]>(
  repository: Repository,
  revisions: Revisions,
): Promise<{ [Index in keyof Revisions]: string }> {
  const found = await lookUp(repository, revisions);
  const commits: string[] = [];
  for (const [index, revision] of revisions.entries()) {
    commits.push(found[index] ?? (await fetchCommit(repository, revision)));
  }
  return commits as { [Index in keyof Revisions]: string };
}

/** Those of these commits that can be had, after at most one fetch. A remote may have dropped what no branch leads to. */
export async function fetchAvailable(repository: Repository, commits: string[]): Promise<string[]> {
  const ids = commits.filter((id) => OBJECT_ID.test(id));
  const found = await lookUp(repository, ids);
  const missing = ids.filter((_, at) => !found[at]);
  const remote = missing.length > 0 && (await remoteOf(repository));
  if (remote) {
    const shallow = (await shallowCommits(repository)).size > 0;
    await fetch(repository, remote, shallow ? ['--depth=1'] : [], missing).catch((error) => {
      if (!(error instanceof ReviewError)) throw error;
    });
  }
  return (remote ? await lookUp(repository, ids) : found).flatMap((id) => id || []);
}

async function fetchCommit(repository: Repository, revision: string): Promise<string> {
  const unknown = new ReviewError(
    `${JSON.stringify(revision)} is not a commit of this repository.`,
    `Check the spelling, fetch it, ${WHOLE_HISTORY}.`,
  );
  const [, name, steps] = /^([^-+\s:~^*][^\s:~^*]*)((?:[~^]\d*)*)$/.exec(revision) ?? [];
  const shallow = (await shallowCommits(repository)).size > 0;
  // A full clone has its remote's branches already, so there an unknown name is a typing error.
  if (!name || !(shallow || OBJECT_ID.test(name))) throw unknown;
  const remote = await remoteOf(repository);
  if (!remote) throw unknown;

  let [start] = await lookUp(repository, [name]);
  if (!start) {
    const wanted = name.startsWith(`${remote}/`) ? name.slice(remote.length + 1) : name;
    await fetch(repository, remote, shallow ? ['--depth=1'] : [], [wanted]);
    [start] = await lookUp(repository, [OBJECT_ID.test(name) ? name : 'FETCH_HEAD']);
  }
  if (!start) throw unknown;
  for (const depth of DEEPENING) {
    const [commit] = await lookUp(repository, [start + steps]);
    if (commit) return commit;
    await deepen(repository, [start], depth);
  }
  const [commit] = await lookUp(repository, [start + steps]);
  if (!commit) throw unknown;
  return commit;
}

/** Extends the history wherever it is cut inside this range, and says whether it was cut there. */
async function deepen(repository: Repository, range: string[], depth: string): Promise<boolean> {
  const cut = await shallowCommits(repository);
  if (cut.size === 0) return false;
  const inRange = (await git(repository, ['rev-list', ...range, '--'])).split('\n').filter((id) => cut.has(id));
  if (inRange.length === 0) return false;
  await fetch(repository, (await remoteOf(repository)) ?? 'origin', [depth], inRange);
  return true;
}

/** The merge base of two commits, fetching as much history as it takes to be sure of it. */
export async function fetchMergeBase(repository: Repository, base: string, head: string): Promise<string> {
  const look = (): Promise<string | undefined> => gitIfAny(repository, ['merge-base', base, head]);
  let found = await look();
  for (const depth of DEEPENING) {
    // While the history above a common ancestor is cut, a nearer one may lie hidden.
    const above = found ? [base, head, `^${found}`] : [base, head];
    if (found === base || !(await deepen(repository, above, depth))) break;
    found = await look();
  }
  if (found) return found;
  throw new ReviewError(
    `${base.slice(0, 12)} and ${head.slice(0, 12)} have no history in common.`,
    'Choose a base that the change descends from, or review every file with --all.',
  );
}

/** Makes `base..head` list exactly the commits that it lists in a full clone. */
export async function fetchRange(repository: Repository, base: string, head: string): Promise<void> {
  for (const depth of DEEPENING) {
    const cut = await shallowCommits(repository);
    if (cut.size === 0) return;
    const range = (await git(repository, ['rev-list', '--parents', head, `^${base}`, '--'])).split('\n');
    // A commit with no parent is cut, or is the first commit, which the base's own cut history may hide.
    const ends = range.filter((line) => OBJECT_ID.test(line));
    if (ends.length === 0) return;
    const ofBase = (await git(repository, ['rev-list', '--max-parents=0', base, '--'])).split('\n');
    const wanted = [...ends, ...ofBase].filter((id) => cut.has(id));
    if (wanted.length === 0) return;
    await fetch(repository, (await remoteOf(repository)) ?? 'origin', [depth], wanted);
  }
}

/** A commit's first parent, also where a shallow clone hides it. Null for a first commit. */
export async function fetchParent(repository: Repository, commit: string): Promise<string | null> {
  const parent = /^tree \w+\nparent (\w+)/.exec(await git(repository, ['cat-file', 'commit', commit]))?.[1];
  return parent ? (await fetchCommits(repository, [parent]))[0] : null;
}
