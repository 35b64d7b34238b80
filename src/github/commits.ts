import type { GitHubApi } from './api.ts';
import { withRetries } from './retry.ts';

interface Comparison {
  base_commit: { sha: string };
  merge_base_commit: { sha: string };
  total_commits: number;
  commits: { node_id: string }[];
}

const PAGE_SIZE = 100;
const MOST_PAGES = 10;

function compare(api: GitHubApi, base: string, head: string, page: number): Promise<Comparison> {
  const values = { range: `${base}...${head}`, per_page: PAGE_SIZE, page };
  return withRetries(() => api.rest<Comparison>('GET /compare/{range}', values));
}

/** Where `base`, a branch or a commit, stands now and where `head` left it. A shallow clone knows neither. */
export async function findMergeBase(
  api: GitHubApi,
  base: string,
  head: string,
): Promise<{ tip: string; mergeBase: string }> {
  const comparison = await compare(api, base, head, 1);
  return { tip: comparison.base_commit.sha, mergeBase: comparison.merge_base_commit.sha };
}

const PULLS_OF_COMMITS = `query($ids: [ID!]!) {
  nodes(ids: $ids) { ... on Commit { associatedPullRequests(first: 10) { nodes { number baseRepository { nameWithOwner } } } } }
}`;

interface Answer {
  nodes: {
    associatedPullRequests: { nodes: { number: number; baseRepository: { nameWithOwner: string } | null }[] };
  }[];
}

/** This repository's pull requests that brought these commits. One push from a merge queue can hold several. */
export async function pullsInRange(api: GitHubApi, repository: string, base: string, head: string): Promise<number[]> {
  const numbers = new Set<number>();
  for (let page = 1; page <= MOST_PAGES; page++) {
    const { commits, total_commits } = await compare(api, base, head, page);
    if (!commits.length) break;
    const ids = commits.map((commit) => commit.node_id);
    const { nodes } = await withRetries(() => api.graphql<Answer>(PULLS_OF_COMMITS, { ids }));
    for (const pull of nodes.flatMap((commit) => commit.associatedPullRequests.nodes)) {
      if (pull.baseRepository?.nameWithOwner === repository) numbers.add(pull.number);
    }
    if (page * PAGE_SIZE >= total_commits) break;
  }
  return [...numbers];
}
