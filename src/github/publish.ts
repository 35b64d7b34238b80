import type { Report } from '../core/report.ts';
import type { MarkdownOptions, Progress } from '../report/markdown.ts';
import type { GitHubApi } from './api.ts';
import { type Conversation, readConversation } from './conversation.ts';
import { dueGroups, lineComment, ownThreads } from './line-comments.ts';
import { hasMarker, readMarker } from './markers.ts';
import { secondsToWait, statusOf, withRetries } from './retry.ts';
import { STICKY, remember, stickyBody } from './sticky.ts';
import { updateThreads } from './threads.ts';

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
  progress?: Progress;
  /** The fingerprints that have a line comment, from this run or an earlier one. */
  said: Set<string>;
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
  const published: Published = { said: new Set() };
  try {
    await withRetries(async () => {
      const conversation = await readConversation(api, pull.number);
      published.superseded = conversation.head !== pull.head || conversation.targetBranch !== pull.targetBranch;
      if (published.superseded) return;
      const threads = ownThreads(conversation.threads, channel);
      published.said = new Set(threads.flatMap(({ findings }) => findings.map(({ fingerprint }) => fingerprint)));
      Object.assign(published, await writeSticky(api, publication, conversation));
      if (publication.lineComments) await writeReview(api, publication, published.said);
      await updateThreads(api, threads, report, channel);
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
  const [sticky, ...twins] = conversation.comments.filter((comment) => hasMarker(comment, STICKY, channel));
  const { memory, progress } = remember(report, pull.head, sticky && readMarker(sticky, STICKY, channel));
  const body = stickyBody(report, channel, memory, { ...markdown, progress });
  if (!sticky) {
    const posted = await api.rest<{ html_url: string }>('POST /issues/{number}/comments', {
      number: pull.number,
      body,
    });
    return { commentUrl: posted.html_url, progress };
  }
  if (sticky.body.trim() !== body.trim())
    await api.rest('PATCH /issues/comments/{id}', { id: sticky.databaseId, body });
  // Two first runs at the same moment can each post one.
  for (const twin of twins) await api.rest('DELETE /issues/comments/{id}', { id: twin.databaseId });
  return { commentUrl: sticky.url, progress };
}

async function writeReview(api: GitHubApi, publication: Publication, said: Set<string>): Promise<void> {
  const { report, pull, channel, markdown } = publication;
  const groups = dueGroups(report, said);
  if (!groups.length) return;
  try {
    await api.rest('POST /pulls/{number}/reviews', {
      number: pull.number,
      commit_id: pull.head,
      event: 'COMMENT',
      body: 'From open-code-review. Its summary comment has the current verdict.',
      comments: groups.map((group) => lineComment(group, report, channel, markdown.filesUrl)),
    });
    for (const { fingerprint } of groups.flat()) said.add(fingerprint);
  } catch (error) {
    // GitHub's diff can differ from git's, and one misplaced comment sinks the review. The sticky comment has them all.
    if (statusOf(error) !== 422 || secondsToWait(error, 0) !== undefined) throw error;
  }
}
