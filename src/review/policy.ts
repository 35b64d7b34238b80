import { readFile, readdir } from 'node:fs/promises';
import { posix, resolve, sep } from 'node:path';
import { type Repository, git } from '../change/git.ts';
import { readHead } from '../change/head.ts';
import { TOO_LARGE } from '../change/limits.ts';
import { isPlainPath, readBlobs, textOfBlob } from '../change/objects.ts';
import { decodeText } from '../change/text.ts';
import type { Change } from '../change/types.ts';
import { ReviewError, UsageError, messageOf } from '../core/errors.ts';
import { type Problem, problemOf } from '../core/gap.ts';
import { DEFAULT_POLICY_PATH, checkPolicy, loadPolicy } from '../policy/load.ts';
import type { Policy } from '../policy/types.ts';
import { encodingNotes, nearMisses } from './policy-notes.ts';

/** The default name, as people really spell it. */
const USUAL_NAME = /^\.review-rules\.ya?ml$/i;

export interface PolicyFile {
  path: string;
  /** Null when there is no such file. */
  text: string | null;
  /** The files beside it, among which a misnamed policy may be. */
  neighbours?: string[];
}

export interface PolicyInForce {
  policy: Policy;
  /** Absent for the built-in rules alone. */
  file?: { path: string; text: string };
  problems?: Problem[];
}

/** Where the policy in force comes from. */
interface Origin {
  named: boolean;
  /** From a commit, and not from the work tree. */
  committed: boolean;
}

function usualName(names: string[]): string {
  if (names.includes(DEFAULT_POLICY_PATH)) return DEFAULT_POLICY_PATH;
  return names.find((name) => USUAL_NAME.test(name)) ?? DEFAULT_POLICY_PATH;
}

/** The named file, which must exist, or else the default one if it is there. */
export async function readWorkTreePolicy(root: string, named?: string): Promise<PolicyFile> {
  const inGitHub = named ? [] : await readdir(resolve(root, '.github')).catch(() => []);
  const neighbours = named ? [] : [...(await readdir(root)), ...inGitHub.map((name) => `.github/${name}`)];
  const path = named ?? usualName(neighbours);
  try {
    return { path, text: decodeText(await readFile(resolve(root, path))), neighbours };
  } catch (error) {
    if (!named && (error as NodeJS.ErrnoException).code === 'ENOENT') return { path, text: null, neighbours };
    throw new UsageError(`The policy ${path} cannot be read: ${messageOf(error)}`, 'Check its path and permissions.');
  }
}

export async function readCommitPolicy(repository: Repository, commit: string, named?: string): Promise<PolicyFile> {
  const names = named
    ? []
    : (await git(repository, ['ls-tree', '--name-only', '-z', commit, '.', '.github/'])).split('\0');
  const path = named ? posix.normalize(named.replaceAll(sep, '/')) : usualName(names);
  if (!isPlainPath(path)) {
    throw new UsageError(`The policy ${path} is outside the repository.`, "Give its path from the repository's root.");
  }
  let text: string | null = null;
  for await (const blob of readBlobs(repository, named || names.includes(path) ? [`${commit}:${path}`] : [])) {
    text = textOfBlob(blob);
    if (blob && text === null) throw new ReviewError(`The policy ${path} is ${TOO_LARGE}.`, 'Shorten it.');
  }
  return { path, text, neighbours: names };
}

export async function policyOf({ path, text, neighbours = [] }: PolicyFile): Promise<PolicyInForce> {
  const file = text === null ? undefined : { path, text };
  const problems = [...nearMisses(neighbours, file?.path), ...encodingNotes(path, text ?? '')];
  return { policy: await loadPolicy(text, path), file, problems };
}

/** The policy file after the change, if the change touches it and its whole text is known. */
async function proposedPolicy(change: Change, current: PolicyFile, named: boolean): Promise<PolicyFile | undefined> {
  const file =
    change.files.find(({ path }) => path === current.path && current.text !== null) ??
    change.files.find(({ path }) => (named ? path === current.path : USUAL_NAME.test(path)));
  const movedAway = change.files.some(({ oldPath, status }) => status === 'renamed' && oldPath === current.path);
  if (!file) return movedAway ? { path: current.path, text: null } : undefined;
  if (file.partial) return undefined;
  const text = file.unread ? await readHead(change, file.path) : file.after;
  if (text === null && file.status !== 'deleted') {
    throw new ReviewError(`${file.path} cannot be read as a policy.`, 'Make it a small text file.');
  }
  return { path: file.path, text };
}

/** These paths without the ones that the change removes, and with the ones that it adds. */
function pathsAfter({ files }: Change, paths: string[] = []): string[] {
  const after = new Set(paths);
  for (const { oldPath, status } of files) if (oldPath && status !== 'copied') after.delete(oldPath);
  for (const { path, status } of files) if (status !== 'deleted') after.add(path);
  return [...after];
}

/**
 * A change never reviews itself under a policy of its own making. One that breaks the policy is stopped, and one that
 * repairs a broken policy is reviewed under the built-in rules.
 */
export async function policyFor(change: Change, current: PolicyFile, origin: Origin): Promise<PolicyInForce> {
  const problems: Problem[] = [];
  let valid: PolicyFile | undefined;
  let breakage: ReviewError | undefined;
  try {
    const proposed = await proposedPolicy(change, current, origin.named);
    if (proposed?.text && proposed.text !== current.text) await checkPolicy(proposed.text, proposed.path);
    if (proposed?.text !== current.text) valid = proposed;
  } catch (error) {
    const { message, remedy } = problemOf(error, true);
    breakage = new ReviewError(`This change breaks the policy. ${message}`, remedy);
    problems.push(problemOf(breakage, true));
  }
  const note = (message: string): number =>
    problems.push({ message, remedy: 'The new policy takes effect once it is merged.', blocking: false });

  if (current.text === null && valid && origin.committed) {
    note(`${valid.path} is new in this change, so the built-in rules reviewed it.`);
  } else if (current.text === null && origin.named && !breakage) {
    throw new ReviewError(
      `The policy ${current.path} is not on the target branch.`,
      'Check its path, or merge it there first.',
    );
  }
  try {
    const neighbours = origin.named
      ? []
      : pathsAfter(change, current.neighbours).filter((path) => path !== valid?.path);
    const inForce = await policyOf({ ...current, neighbours });
    return { ...inForce, problems: [...problems, ...(inForce.problems ?? [])] };
  } catch (error) {
    // A broken policy in the work tree is repaired by editing it.
    if (!origin.committed || valid?.path !== current.path) throw breakage ?? error;
    note(`This change repairs the policy, so the built-in rules reviewed it. It was broken: ${messageOf(error)}`);
    return { ...(await policyOf({ path: current.path, text: null })), problems };
  }
}
