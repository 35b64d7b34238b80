import type { Report } from '../core/report.ts';
import type { GitHubApi } from './api.ts';
import { fateOf } from './fate.ts';
import { LINE, type OwnThread, type ThreadState } from './line-comments.ts';
import { writeMarker } from './markers.ts';
import { isDenied } from './retry.ts';

/** The rest wait for the next run. */
const MOST_UPDATES = 20;
const BANNER = { fixed: '✅ **Fixed.**\n\n', dismissed: '☑️ **Dismissed.**\n\n' };
const MARKER_AND_BANNER = /^.*\r?\n(?:\S+ \*\*(?:Fixed|Dismissed)\.\*\*\s+)?/;

/** Marks our line comments as fixed or dismissed, or as open again, and resolves or reopens their threads to match. */
export async function updateThreads(api: GitHubApi, own: OwnThread[], report: Report, channel: string): Promise<void> {
  const changed = own
    .flatMap((one) => {
      const closed = closureOf(one, report);
      return closed === one.closed ? [] : [{ ...one, closed }];
    })
    .slice(0, MOST_UPDATES);

  // The marker records that the work is done, so it is written last.
  const toggles = changed.flatMap(({ thread, closed }): Mutation[] => {
    const input = { threadId: thread.id };
    if (closed) return !thread.isResolved && thread.viewerCanResolve ? [['resolveReviewThread', input]] : [];
    return thread.isResolved && thread.viewerCanUnresolve ? [['unresolveReviewThread', input]] : [];
  });
  await mutate(api, toggles).catch((error) => {
    // Resolving takes `contents: write`, which a reviewer should not need.
    if (!isDenied(error)) throw error;
  });

  const edits = changed.map(({ opening, findings, closed }): Mutation => {
    const top = writeMarker(LINE, channel, { findings, closed }) + (closed ? BANNER[closed] : '');
    const body = top + opening.body.replace(MARKER_AND_BANNER, '');
    return ['updatePullRequestReviewComment', { pullRequestReviewCommentId: opening.id, body }];
  });
  await mutate(api, edits);
}

function closureOf({ findings, closed }: OwnThread, report: Report): ThreadState['closed'] {
  const fates = findings.map((finding) => fateOf(finding, report));
  if (fates.includes('open')) return undefined;
  if (fates.includes('unknown')) return closed;
  return fates.includes('dismissed') ? 'dismissed' : 'fixed';
}

type Mutation = [name: string, input: object];

/** Sends them all in one request. */
async function mutate(api: GitHubApi, mutations: Mutation[]): Promise<void> {
  if (!mutations.length) return;
  const types = mutations.map(([name], i) => `$m${i}: ${name.replace(/^./, (first) => first.toUpperCase())}Input!`);
  const calls = mutations.map(([name], i) => `m${i}: ${name}(input: $m${i}) { clientMutationId }`);
  const inputs = Object.fromEntries(mutations.map(([, input], i) => [`m${i}`, input]));
  await api.graphql(`mutation(${types.join(', ')}) { ${calls.join(' ')} }`, inputs);
}
