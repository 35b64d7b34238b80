import type { Repository } from '../change/git.ts';
import { describeObjects } from '../change/objects.ts';
import { HttpRefusal } from './refusal.ts';

/** The stash is made of commits, but holds work that was never committed. */
const STASH = /^(refs\/)?stash($|[~^])/i;

/** Looks up revisions afresh for every request. Those that arrive while git runs share its next process. */
export class Commits {
  private next?: { names: string[]; ids: Promise<(string | undefined)[]> };
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly repository: Repository) {}

  async find(revision: string): Promise<string | undefined> {
    if (STASH.test(revision) || revision.includes('\0')) return undefined;
    if (!this.next) {
      const names: string[] = [];
      const ids = this.last.then(() => {
        this.next = undefined;
        return describeObjects(this.repository, names, 'objectname');
      });
      this.next = { names, ids };
      this.last = ids.catch(() => {});
    }
    const at = this.next.names.push(`${revision}^{commit}`) - 1;
    return (await this.next.ids)[at];
  }

  async require(revision: string): Promise<string> {
    const commit = await this.find(revision);
    if (commit) return commit;
    const remedy = 'Check the spelling, or fetch it: the server never does.';
    throw new HttpRefusal(404, `${JSON.stringify(revision)} is not a commit of this repository.`, remedy);
  }
}
