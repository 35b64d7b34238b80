import type { GitHubApi } from './api.ts';
import type { Conversation } from './conversation.ts';
import { ownThreads } from './line-comments.ts';
import { type Mutation, mutate } from './mutate.ts';
import { isNotFound } from './retry.ts';
import { stickyComments } from './sticky.ts';

/**
 * GitHub cannot post on a condition, so two simultaneous runs can each post the same comment. Both keep the oldest and
 * delete the rest, unless someone has replied there.
 */
export async function deleteDuplicates(api: GitHubApi, conversation: Conversation, channel: string): Promise<void> {
  for (const { databaseId } of stickyComments(conversation, channel).slice(1)) {
    await api.rest('DELETE /issues/comments/{id}', { id: databaseId }).catch(ignoreDeleted);
  }

  const seen = new Set<string>();
  const deletions: Mutation[] = [];
  for (const { findings, thread, opening } of ownThreads(conversation.threads, channel)) {
    const isDuplicate = findings.every(({ fingerprint }) => seen.has(fingerprint));
    if (isDuplicate && thread.comments.nodes.length === 1) {
      deletions.push(['deletePullRequestReviewComment', { id: opening.id }]);
    }
    for (const { fingerprint } of findings) seen.add(fingerprint);
  }
  await mutate(api, deletions).catch(ignoreDeleted);
}

/** The other run may have deleted it first. */
function ignoreDeleted(error: unknown): void {
  if (!isNotFound(error)) throw error;
}
