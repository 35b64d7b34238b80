import { GitError, type Repository, git } from '../change/git.ts';
import { describeObjects } from '../change/objects.ts';

/** The commits that a branch or a tag leads to. Outside a repository there are none. */
export class CommitGraph {
  private readonly times = new Map<string, number>();
  private readonly children = new Map<string, string[]>();
  private head: string | undefined;
  private last: { commit: string; descendants: Set<string> } | undefined;

  private constructor(private readonly repository: Repository | undefined) {}

  static async of(repository: Repository | undefined): Promise<CommitGraph> {
    const history = new CommitGraph(repository);
    if (!repository) return history;
    [history.head] = await describeObjects(repository, ['HEAD^{commit}'], 'objectname');
    const tips = ['--branches', '--remotes', '--tags', ...(history.head ? [history.head] : [])];
    for (const line of (await git(repository, ['rev-list', '--timestamp', '--parents', ...tips])).split('\n')) {
      const [seconds, commit = '', ...parents] = line.split(' ');
      history.times.set(commit, Number(seconds) * 1000);
      for (const parent of parents) history.children.set(parent, [...(history.children.get(parent) ?? []), commit]);
    }
    return history;
  }

  timeOf(commit: string | null): number | undefined {
    return commit ? this.times.get(commit) : undefined;
  }

  /** Whether `commit` is `ancestor` or comes after it. */
  follows(commit: string | null, ancestor: string): boolean {
    if (this.last?.commit !== ancestor) {
      const descendants = new Set([ancestor]);
      for (const each of descendants) this.children.get(each)?.forEach((child) => descendants.add(child));
      this.last = { commit: ancestor, descendants };
    }
    return commit !== null && this.last.descendants.has(commit);
  }

  /** When a line of a commit was changed or removed on the way to HEAD, if it was. */
  async timeOfEdit(commit: string, file: string, line: number): Promise<number | undefined> {
    const { repository, head } = this;
    if (!repository || !head || commit === head || !this.follows(head, commit)) return undefined;
    const options = [
      '--reverse',
      '--porcelain',
      '--no-textconv',
      '--ignore-revs-file=',
      '-w',
      '-M',
      `-L${line},${line}`,
    ];
    const blame = await git(repository, ['blame', ...options, `${commit}..${head}`, '--', file]).catch((error) => {
      if (error instanceof GitError) return head;
      throw error;
    });
    const lastSeen = blame.slice(0, head.length);
    if (lastSeen === head) return undefined;
    return this.timeOf(this.children.get(lastSeen)?.find((child) => this.follows(head, child)) ?? null);
  }
}
