import { context } from '@actions/github';
import type { Report } from '../core/report.ts';
import type { GitHubApi } from '../github/api.ts';
import { pullsInRange } from '../github/commits.ts';
import { applyDismissals, dismissibleIn, grantedDismissals } from '../github/dismissals.ts';
import type { Trigger } from './event.ts';

/** Applies what maintainers have dismissed. `dismissible` says that there is a pull request to do that on. */
export async function withDismissals(
  api: GitHubApi,
  trigger: Trigger,
  channel: string,
  report: Report,
): Promise<{ report: Report; dismissible: boolean }> {
  const pulls = dismissibleIn(report).size ? await pullsBehind(api, trigger, report) : [];
  const commands = await grantedDismissals(api, pulls, channel, report);
  return { report: applyDismissals(report, commands), dismissible: pulls.length > 0 };
}

/** A dismissal follows its pull request into the merge queue and onto the branch. */
async function pullsBehind(api: GitHubApi, trigger: Trigger, { range }: Report): Promise<number[]> {
  if (trigger.kind === 'pull') return [trigger.pull.number];
  // A queue's group is one pull request on top of those before it, and only the branch's name says which.
  const queued = trigger.kind === 'queue' && trigger.number ? [trigger.number] : [];
  if (!range.base || !range.head) return queued;
  const { owner, repo } = context.repo;
  const inRange = await pullsInRange(api, `${owner}/${repo}`, range.base, range.head).catch((error) => {
    if (!queued.length) throw error;
    return [];
  });
  return [...new Set([...queued, ...inRange])];
}
