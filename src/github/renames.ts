import { context } from '@actions/github';
import { fetchAvailable } from '../change/fetch.ts';
import { type Place, findRepository } from '../change/git.ts';
import { listEntries } from '../change/range.ts';
import type { Finding } from '../core/finding.ts';
import type { Report } from '../core/report.ts';
import type { GitHubApi } from './api.ts';
import { dismissCommands } from './commands.ts';
import type { Conversation } from './conversation.ts';
import { ownThreads } from './line-comments.ts';
import { withRetries } from './retry.ts';
import { type Mention, findingFor, fingerprintAt } from './tracking.ts';

const EARLIER_HEADS = `query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      commits(last: 30) { nodes { commit { oid } } }
      timelineItems(last: 20, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT]) {
        nodes { ... on HeadRefForcePushedEvent { commit: beforeCommit { oid } } }
      }
    }
  }
}`;

interface Commits {
  nodes: { commit: { oid: string } | null }[];
}

async function earlierHeads(api: GitHubApi, number: number): Promise<string[]> {
  type Answer = { repository: { pullRequest: { commits: Commits; timelineItems: Commits } } };
  const answer = await withRetries(() => api.graphql<Answer>(EARLIER_HEADS, { ...context.repo, number }));
  const { commits, timelineItems } = answer.repository.pullRequest;
  return [...timelineItems.nodes, ...commits.nodes].flatMap(({ commit }) => commit?.oid ?? []).reverse();
}

/**
 * A review follows the renames in its own commits, and a force-push or a squash erases those. So where a comment names
 * a fingerprint that the report lacks, this compares the pull request's earlier heads with the reviewed one, and adds
 * to `former_fingerprints`. Git calls a file renamed only when the old one is gone, so a copy gains nothing.
 */
export async function withErasedRenames(
  api: GitHubApi,
  checkout: Place,
  conversation: Conversation,
  channel: string,
  report: Report,
): Promise<Report> {
  const isLost = ({ fingerprint, file }: Mention): boolean =>
    !findingFor({ fingerprint, file }, report) &&
    !report.coverage.skipped.some((skip) => skip.fingerprint === fingerprint) &&
    report.findings.some((finding) => !file || fingerprintAt(file, finding) === fingerprint);
  const threads = ownThreads(conversation.threads, channel).filter(({ findings }) => findings.some(isLost));
  const commands = dismissCommands(conversation, channel).filter(isLost);
  const mentions = [...threads.flatMap(({ findings }) => findings.filter(isLost)), ...commands];
  const lost = new Set(mentions.map(({ fingerprint }) => fingerprint));
  const { head } = report.range;
  // The merge of shards may have no checkout.
  const repository = lost.size > 0 && (await findRepository(checkout));
  if (!repository || !head) return report;

  const heads = threads.flatMap((thread) => thread.head ?? []);
  if (commands.some(({ file }) => !file)) heads.push(...(await earlierHeads(api, conversation.number)));
  let { findings } = report;
  for (const base of await fetchAvailable(repository, [...new Set(heads)])) {
    if (lost.size === 0) break;
    const renamed = (await listEntries(repository, { base, head })).filter(({ status }) => status === 'renamed');
    const oldPaths = new Map(renamed.map(({ path, oldPath }) => [path, oldPath]));
    findings = findings.map((finding): Finding => {
      const oldPath = oldPaths.get(finding.file);
      const former = oldPath && fingerprintAt(oldPath, finding);
      if (!former || !lost.delete(former)) return finding;
      return { ...finding, former_fingerprints: [...(finding.former_fingerprints ?? []), former] };
    });
  }
  return { ...report, findings };
}
