import type { Report } from '../core/report.ts';
import type { GitHubApi } from './api.ts';
import { LINE, type OwnThread, type ThreadState } from './line-comments.ts';
import { writeMarker } from './markers.ts';
import { type Mutation, mutate } from './mutate.ts';
import { isDenied } from './retry.ts';
import { currentFingerprints, stateOf } from './tracking.ts';

/** The rest wait for the next run. */
const MOST_UPDATES = 20;

type Closed = NonNullable<ThreadState['closed']>;

/** Where a thread's findings differ, the first of these that applies is shown. */
const BANNERS: Record<Closed, string> = {
  removed: '🔑 **Removed.** It was pushed all the same, so rotate it.',
  replaced: '🔁 **Outdated.** This finding now has another fingerprint, so a dismissal here no longer applies.',
  dismissed: '☑️ **Dismissed.**',
  fixed: '✅ **Fixed.**',
};

/** Marks our line comments as closed, or as open again, and resolves or reopens their threads to match. */
export async function updateThreads(api: GitHubApi, own: OwnThread[], report: Report, channel: string): Promise<void> {
  const changed = own
    .map((one) => ({ ...one, next: nextState(one, report) }))
    .filter(({ closed, next }) => next !== closed)
    .slice(0, MOST_UPDATES);

  // The marker records that the work is done, so it is written last.
  const toggles = changed.flatMap(({ thread, next }): Mutation[] => {
    const input = { threadId: thread.id };
    // Only a person can tell that a secret has been rotated.
    if (next === 'removed') return [];
    if (next) return !thread.isResolved && thread.viewerCanResolve ? [['resolveReviewThread', input]] : [];
    return thread.isResolved && thread.viewerCanUnresolve ? [['unresolveReviewThread', input]] : [];
  });
  await mutate(api, toggles).catch((error) => {
    // Resolving takes `contents: write`, which a reviewer should not need.
    if (!isDenied(error)) throw error;
  });

  const edits = changed.map(({ opening, findings, head, next }): Mutation => {
    const marker = writeMarker(LINE, channel, { findings, head, closed: next });
    const body = marker + (next ? `${BANNERS[next]}\n\n` : '') + withoutMarkerAndBanner(opening.body);
    return ['updatePullRequestReviewComment', { pullRequestReviewCommentId: opening.id, body }];
  });
  await mutate(api, edits);
}

function nextState({ findings, closed }: OwnThread, report: Report): Closed | undefined {
  const known = currentFingerprints(findings, report);
  const states = findings.map((ref) => stateOf(ref, report, known));
  if (states.includes('open')) return undefined;
  if (states.includes('unknown')) return closed;
  const next = (Object.keys(BANNERS) as Closed[]).find((state) => states.includes(state));
  // What becomes of the finding that replaced this one is told in that finding's thread.
  return closed === 'replaced' && next !== 'dismissed' ? closed : next;
}

function withoutMarkerAndBanner(body: string): string {
  const text = body.slice(body.indexOf('\n') + 1);
  const banner = Object.values(BANNERS).find((one) => text.startsWith(one));
  return text.slice(banner?.length).trimStart();
}
