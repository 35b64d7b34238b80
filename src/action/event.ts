import { context } from '@actions/github';
import { UsageError } from '../core/errors.ts';
import type { GitHubApi } from '../github/api.ts';
import type { PullRequest } from '../github/publish.ts';
import { type PullPayload, pullOfRun, readPull } from '../github/pulls.ts';
import type { Inputs } from './inputs.ts';

/** What started this run. */
export type RunEvent =
  | { kind: 'pull'; head: string; base: string; pull: PullRequest; fromFork: boolean }
  | { kind: 'queue'; head: string; base: string; number?: number }
  /** `base` is absent on a new branch. */
  | { kind: 'push'; head: string; base?: string; forced: boolean }
  /** A comment on an issue that is no pull request. */
  | { kind: 'issue'; head: string; base?: undefined }
  /** Any other event with no change of its own. */
  | { kind: 'other'; head: string; base?: undefined };

export async function readEvent(api: GitHubApi, inputs: Inputs): Promise<RunEvent> {
  const { eventName, payload, sha } = context;
  const namesTarget = Boolean(inputs.base || inputs.audit);
  if (payload.pull_request) return pullEvent(payload.pull_request as unknown as PullPayload);
  if (payload.issue?.pull_request) {
    return pullEvent(await readPull(api, payload.issue.number));
  }
  if (eventName === 'issue_comment' && !namesTarget) return { kind: 'issue', head: sha };
  // A fork writes the artifacts of its own run. So this job reviews the commits itself, and never posts a `merge`.
  if (payload.workflow_run?.event === 'pull_request' && !namesTarget && !inputs.merge) {
    return pullEvent(await pullOfRun(api, payload.workflow_run, defaultBranch()));
  }
  if (eventName === 'merge_group') {
    const { base_sha: base, head_sha: head, head_ref: ref } = payload.merge_group;
    return { kind: 'queue', base, head, number: Number(/\/pr-(\d+)-[0-9a-f]+$/.exec(ref)?.[1]) || undefined };
  }
  if (eventName === 'push') {
    // Deleting a branch changes no code.
    if (payload.deleted) return { kind: 'push', base: sha, head: sha, forced: false };
    // For an annotated tag `after` is the tag object, and `head_commit` is the commit.
    const head = payload.head_commit?.id ?? payload.after ?? sha;
    return {
      kind: 'push',
      head,
      base: /^0*$/.test(payload.before ?? '') ? undefined : payload.before,
      forced: !!payload.forced,
    };
  }
  if (!sha) throw new UsageError('GITHUB_SHA is not set.', 'Outside GitHub Actions, use `ocr review`.');
  return { kind: 'other', head: sha };
}

function pullEvent({ number, base, head }: PullPayload): RunEvent {
  const fromFork = !head.repo || head.repo.full_name !== base.repo.full_name;
  return {
    kind: 'pull',
    base: base.sha,
    head: head.sha,
    fromFork,
    pull: { number, head: head.sha, targetBranch: base.ref },
  };
}

/** A scheduled run's payload names no repository, but it always runs on the default branch. */
export function defaultBranch(): string {
  return context.payload.repository?.default_branch ?? context.ref.replace('refs/heads/', '');
}

/** Other events run on the default branch too, but may not write to its cache. */
export function runsOnDefaultBranch(): boolean {
  const ownRun = ['push', 'schedule', 'workflow_dispatch'].includes(context.eventName);
  return ownRun && context.ref === `refs/heads/${defaultBranch()}`;
}
