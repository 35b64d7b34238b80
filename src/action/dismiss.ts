import { context } from '@actions/github';
import type { Place } from '../change/git.ts';
import { messageOf } from '../core/errors.ts';
import type { Report } from '../core/report.ts';
import type { GitHubApi } from '../github/api.ts';
import { type DismissCommand, dismissCommands } from '../github/commands.ts';
import { pullsInRange } from '../github/commits.ts';
import { readConversation } from '../github/conversation.ts';
import { applyDismissals, dismissibleIn, grantedDismissals } from '../github/dismissals.ts';
import { withLegacyPasswords } from '../github/legacy-passwords.ts';
import { ownThreads } from '../github/line-comments.ts';
import { withErasedRenames } from '../github/renames.ts';
import { withRetries } from '../github/retry.ts';
import type { RunEvent } from './event.ts';
import { log } from './log.ts';

/** Applies what maintainers have dismissed. `dismissible` says that there is a pull request to do that on. */
export async function withDismissals(
  api: GitHubApi,
  checkout: Place,
  event: RunEvent,
  channel: string,
  reviewed: Report,
): Promise<{ report: Report; dismissible: boolean }> {
  const pulls = dismissibleIn(reviewed).size ? await pullsWithDismissals(api, event, reviewed) : [];
  const commands: DismissCommand[] = [];
  let report = reviewed;
  for (const number of pulls) {
    const conversation = await withRetries(() => readConversation(api, number));
    commands.push(...dismissCommands(conversation, channel));
    const refs = ownThreads(conversation.threads, channel).flatMap(({ findings }) => findings);
    try {
      report = await withLegacyPasswords(checkout, [...commands, ...refs], report);
      report = await withErasedRenames(api, checkout, conversation, channel, report);
    } catch (error) {
      log(`Not every earlier fingerprint could be followed: ${messageOf(error)}`);
    }
  }
  const granted = await grantedDismissals(api, commands, report);
  return { report: applyDismissals(report, granted), dismissible: pulls.length > 0 };
}

/** A dismissal follows its pull request into the merge queue and onto the branch. */
async function pullsWithDismissals(api: GitHubApi, event: RunEvent, { range }: Report): Promise<number[]> {
  if (event.kind === 'pull') return [event.pull.number];
  // A queue's group is one pull request on top of those before it, and only the branch's name says which.
  const queued = event.kind === 'queue' && event.number ? [event.number] : [];
  if (!range.base || !range.head) return queued;
  const { owner, repo } = context.repo;
  const inRange = await pullsInRange(api, `${owner}/${repo}`, range.base, range.head).catch((error) => {
    if (!queued.length) throw error;
    return [];
  });
  return [...new Set([...queued, ...inRange])];
}
