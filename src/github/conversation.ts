import { context } from '@actions/github';
import type { GitHubApi } from './api.ts';

export interface Comment {
  id: string;
  body: string;
  /** Null for a deleted account. */
  author: { __typename: string; login: string } | null;
  viewerDidAuthor: boolean;
}

export interface IssueComment extends Comment {
  databaseId: number;
  url: string;
}

export interface Thread {
  id: string;
  isResolved: boolean;
  viewerCanResolve: boolean;
  viewerCanUnresolve: boolean;
  comments: { nodes: Comment[] };
}

/** A pull request as it stands now, and all its comments, oldest first. */
export interface Conversation {
  number: number;
  head: string;
  targetBranch: string;
  comments: IssueComment[];
  reviews: Comment[];
  threads: Thread[];
}

interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

interface Answer {
  repository: {
    pullRequest: {
      headRefOid: string;
      baseRefName: string;
      comments: Page<IssueComment>;
      reviews: Page<Comment>;
      reviewThreads: Page<Thread>;
    };
  };
}

const QUERY = `query($owner: String!, $repo: String!, $number: Int!, $comments: String, $reviews: String, $threads: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      headRefOid
      baseRefName
      comments(first: 100, after: $comments) { nodes { ...comment databaseId url } pageInfo { hasNextPage endCursor } }
      reviews(first: 100, after: $reviews) { nodes { ...comment } pageInfo { hasNextPage endCursor } }
      reviewThreads(first: 100, after: $threads) {
        nodes { id isResolved viewerCanResolve viewerCanUnresolve comments(first: 100) { nodes { ...comment } } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}
fragment comment on Comment { id body author { __typename login } viewerDidAuthor }`;

/** One request reads a page of each of the three lists. */
export async function readConversation(api: GitHubApi, number: number): Promise<Conversation> {
  const lists: Pick<Conversation, 'comments' | 'reviews' | 'threads'> = { comments: [], reviews: [], threads: [] };
  const cursors: Record<string, string> = {};
  for (;;) {
    const { pullRequest } = (await api.graphql<Answer>(QUERY, { ...context.repo, number, ...cursors })).repository;
    const { comments, reviews, reviewThreads: threads } = pullRequest;
    lists.comments.push(...comments.nodes);
    lists.reviews.push(...reviews.nodes);
    lists.threads.push(...threads.nodes);
    const pages = Object.entries({ comments, reviews, threads });
    if (!pages.some(([, page]) => page.pageInfo.hasNextPage)) {
      return { ...lists, number, head: pullRequest.headRefOid, targetBranch: pullRequest.baseRefName };
    }
    for (const [list, { pageInfo }] of pages) if (pageInfo.endCursor) cursors[list] = pageInfo.endCursor;
  }
}
