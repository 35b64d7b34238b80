import type { Repository } from '../change/git.ts';
import { describeObjects } from '../change/objects.ts';
import { Refusal } from './refusal.ts';

/** The stash is made of commits, but holds work that was never committed. */
const STASH = /^(refs\/)?stash($|[~^])/i;

export async function findCommit(repository: Repository, revision: string): Promise<string | undefined> {
  if (STASH.test(revision) || revision.includes('\0')) return undefined;
  return (await describeObjects(repository, [`${revision}^{commit}`], 'objectname'))[0];
}

export async function requireCommit(repository: Repository, revision: string): Promise<string> {
  const commit = await findCommit(repository, revision);
  if (commit) return commit;
  const remedy = 'Check the spelling, or fetch it: the server never does.';
  throw new Refusal(404, `${JSON.stringify(revision)} is not a commit of this repository.`, remedy);
}
