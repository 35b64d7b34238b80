import type { Report } from '../core/report.ts';
import type { MarkdownOptions, SinceLastPush } from '../report/markdown.ts';
import type { GitHubApi } from './api.ts';
import { type Conversation, readConversation } from './conversation.ts';
import { deleteDuplicates } from './duplicates.ts';
import { dueGroups, lineComment, ownThreads } from './line-comments.ts';
import { readMarker } from './markers.ts';
import { secondsToWait, statusOf, withRetries } from './retry.ts';
import { STICKY, compareWithLastPush, stickyBody, stickyComments } from './sticky.ts';
import { updateThreads } from './threads.ts';
import { currentFingerprints } from './tracking.ts';

/** A pull request as the event that started this run saw it. */
export interface PullRequest {
  number: number;
  head: string;
  targetBranch: string;
}

export interface Publication {
  report: Report;
  pull: PullRequest;
  channel: string;
  lineComments: boolean;
  markdown: MarkdownOptions;
}

/** How far publishing got. */
export interface Published {
  commentUrl?: string;
  progress?: SinceLastPush;
  /** The fingerprints that have a line comment, from this run or an earlier one. */
  commented: Set<string>;
  /** The pull request has moved on, so its comments belong to a newer run. */
  superseded?: boolean;
  error?: unknown;
}

/**
 * Brings the pull request's comments into line with a report, and never throws. Each attempt starts by reading what
 * is there, so a retry neither repeats a post that had landed nor overwrites a newer run's.
 */
export async function publish(api: GitHubApi, publication: Publication): Promise<Published> {
  const { report, pull, channel } = publication;
  const published: Published = { commented: new Set() };
  try {
    await withRetries(async () => {
      const conversation = await readConversation(api, pull.number);
      published.superseded = conversation.head !== pull.head || conversation.targetBranch !== pull.targetBranch;
      if (published.superseded) return;
      const threads = ownThreads(conversation.threads, channel);
      const refs = threads.flatMap(({ findings }) => findings);
      published.commented = currentFingerprints(refs, report);
      Object.assign(published, await writeSticky(api, publication, conversation));
      const reviewed = publication.lineComments && (await writeReview(api, publication, published.commented));
      await updateThreads(api, threads, report, channel);

      const posted = reviewed || stickyComments(conversation, channel).length === 0;
      const latest = posted ? await readConversation(api, pull.number) : conversation;
      published.commentUrl = stickyComments(latest, channel)[0]?.url ?? published.commentUrl;
      await deleteDuplicates(api, latest, channel);
    });
  } catch (error) {
    published.error = error;
  }
  return published;
}

async function writeSticky(
  api: GitHubApi,
  { report, pull, channel, markdown }: Publication,
  conversation: Conversation,
): Promise<Pick<Published, 'commentUrl' | 'progress'>> {
  const [sticky] = stickyComments(conversation, channel);
  const { state, progress } = compareWithLastPush(report, pull.head, sticky && readMarker(sticky, STICKY, channel));
  const body = stickyBody(report, channel, state, { ...markdown, progress });
  if (!sticky) {
    const posted = await api.rest<{ html_url: string }>('POST /issues/{number}/comments', {
      number: pull.number,
      body,
    });
    return { commentUrl: posted.html_url, progress };
  }
  if (sticky.body.trim() !== body.trim())
    await api.rest('PATCH /issues/comments/{id}', { id: sticky.databaseId, body });
  return { commentUrl: sticky.url, progress };
}

/** True when it posted one. */
async function writeReview(api: GitHubApi, publication: Publication, commented: Set<string>): Promise<boolean> {
  const { report, pull, channel, markdown } = publication;
  const groups = dueGroups(report, commented);
  if (!groups.length) return false;
  try {
    await api.rest('POST /pulls/{number}/reviews', {
      number: pull.number,
      commit_id: pull.head,
      event: 'COMMENT',
      body: 'From open-code-review. Its summary comment has the current verdict.',
      comments: groups.map((group) => lineComment(group, report, channel, markdown.filesUrl)),
    });
    for (const { fingerprint } of groups.flat()) commented.add(fingerprint);
    return true;
  } catch (error) {
    // GitHub's diff can differ from git's, and one misplaced comment fails the review. The sticky comment has them all.
    if (statusOf(error) !== 422 || secondsToWait(error, 0) !== undefined) throw error;
    return false;
  }
}
