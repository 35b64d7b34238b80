import { ReviewError } from '../core/errors.ts';
import type { GitHubApi } from './api.ts';
import { withRetries } from './retry.ts';

export interface PullPayload {
  number: number;
  state: 'open' | 'closed';
  base: { ref: string; sha: string; repo: { full_name: string } };
  /** A fork that has been deleted is null. */
  head: { sha: string; repo: { full_name: string } | null };
}

/** The fields of a workflow run that GitHub sets, and that the run itself cannot change. */
interface WorkflowRun {
  head_sha: string;
  head_branch: string;
  head_repository: { full_name: string } | null;
}

export function readPull(api: GitHubApi, number: number): Promise<PullPayload> {
  return withRetries(() => api.rest<PullPayload>('GET /pulls/{number}', { number }));
}

/** The pull request that a run was for, with the head that it had then. The event lists none for a fork. */
export async function pullOfRun(api: GitHubApi, run: WorkflowRun, defaultBranch: string): Promise<PullPayload> {
  const source = run.head_repository?.full_name;
  const branch = `${source?.split('/')[0]}:${run.head_branch}`;
  const query = { head: branch, state: 'all', per_page: 100 };
  const pulls = source ? await withRetries(() => api.rest<PullPayload[]>('GET /pulls', query)) : [];
  // A branch can have several pull requests. They come newest first.
  const preference = ({ head, state, base }: PullPayload): number =>
    4 * Number(head.sha === run.head_sha) + 2 * Number(state === 'open') + Number(base.ref === defaultBranch);
  const [pull] = pulls
    .filter(({ head }) => head.repo?.full_name === source)
    .sort((a, b) => preference(b) - preference(a));
  if (!pull) {
    throw new ReviewError(
      `No pull request was found for the commit ${run.head_sha}.`,
      'Its fork or its branch may have been deleted or renamed. Push to the pull request again.',
    );
  }
  return { ...pull, head: { ...pull.head, sha: run.head_sha } };
}
