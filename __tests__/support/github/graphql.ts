import { graphql } from 'graphql';
import { githubSchema } from '../schemas.ts';
import {
  type Pull,
  REPOSITORY,
  Refusal,
  type Comment,
  type State,
  type Token,
  checkedBody,
  commentUrl,
} from './state.ts';

const ERROR_TYPES: Record<number, string> = { 403: 'FORBIDDEN', 404: 'NOT_FOUND' };

export async function answerGraphql(state: State, token: Token, { query, variables }: any) {
  const { data, errors } = await graphql({
    schema: githubSchema(),
    source: query,
    variableValues: variables,
    rootValue: rootOf(state, token),
  });
  const typeOf = (error?: Error) => (error instanceof Refusal ? ERROR_TYPES[error.status] : undefined);
  return { data, errors: errors?.map(({ message, originalError }) => ({ message, type: typeOf(originalError) })) };
}

function rootOf(state: State, token: Token) {
  const threads = state.pulls.flatMap((pull) => pull.threads);
  const allowIf = (allowed?: boolean) => {
    if (!allowed) throw new Refusal(403, 'Resource not accessible by integration');
  };
  const setResolved = (resolved: boolean) => (args: any) => {
    allowIf(token.contents);
    threads.find(({ id }) => `T_${id}` === args.input.threadId)!.resolved = resolved;
    return {};
  };
  return {
    repository: ({ owner, name }: any) => {
      if (`${owner}/${name}` !== REPOSITORY) throw new Refusal(404, 'Could not resolve to a Repository');
      return { pullRequest: ({ number }: any) => pullNode(state, token, state.pull(number)) };
    },
    nodes: ({ ids }: any) => {
      if (ids.length > 100) throw new Refusal(400, 'You may not provide more than 100 node ids');
      return ids.map((id: string) => commitNode(state, token, id.replace('C_', '')));
    },
    resolveReviewThread: setResolved(true),
    unresolveReviewThread: setResolved(false),
    deletePullRequestReviewComment: ({ input }: any) => {
      allowIf(token.write);
      for (const pull of state.pulls) {
        const at = pull.threads.findIndex(({ comments }) => `S_${comments[0].id}` === input.id);
        if (at >= 0) return pull.threads.splice(at, 1);
      }
      throw new Refusal(404, 'Could not resolve to a node');
    },
    updatePullRequestReviewComment: ({ input }: any) => {
      allowIf(token.write);
      const comments = threads.flatMap((thread) => thread.comments);
      comments.find(({ id }) => `S_${id}` === input.pullRequestReviewCommentId)!.body = checkedBody(input.body);
      return {};
    },
  };
}

function commitNode(state: State, token: Token, sha: string) {
  const holds = (pull: Pull) =>
    pull.landed.includes(sha) || state.origin.git('rev-list', `${pull.target}..${pull.branch}`).includes(sha);
  const pulls = state.pulls.filter(holds).map((pull) => pullNode(state, token, pull));
  return { __typename: 'Commit', associatedPullRequests: connection(pulls) };
}

function pullNode(state: State, token: Token, pull: Pull) {
  const commentNode = (comment: Comment) => ({
    id: `S_${comment.id}`,
    databaseId: comment.id,
    url: commentUrl(pull, comment),
    body: comment.body,
    // GraphQL leaves `[bot]` off the login.
    author: { __typename: /^github-actions$|-bot$/.test(comment.login) ? 'Bot' : 'User', login: comment.login },
    viewerDidAuthor: comment.login === token.login,
  });
  const threadNodes = pull.threads.map((thread) => ({
    id: `T_${thread.id}`,
    isResolved: thread.resolved,
    // The worse case: it promises more than a token without `contents: write` can do.
    viewerCanResolve: token.write && !thread.resolved,
    viewerCanUnresolve: token.write && thread.resolved,
    comments: connection(thread.comments.map(commentNode)),
  }));
  return {
    number: pull.number,
    headRefOid: () => state.sha(pull.branch),
    baseRefName: pull.target,
    baseRepository: { nameWithOwner: REPOSITORY },
    commits: ({ last }: any) => {
      const commits = state.origin.git('rev-list', '--reverse', `${pull.target}..${pull.branch}`).split('\n');
      return { nodes: commits.slice(-last).map((oid) => ({ commit: { oid } })) };
    },
    timelineItems: ({ last }: any) => ({
      nodes: pull.replaced
        .slice(-last)
        .map((oid) => ({ __typename: 'HeadRefForcePushedEvent', beforeCommit: { oid } })),
    }),
    comments: connection(pull.comments.map(commentNode)),
    reviews: connection(pull.reviews.map(commentNode)),
    reviewThreads: connection(threadNodes),
  };
}

function connection(all: object[]) {
  return ({ first, after = '0' }: any) => {
    if (!(first >= 1 && first <= 100)) throw new Refusal(400, '`first` must be from 1 to 100');
    const nodes = all.slice(+after, +after + first);
    const end = +after + nodes.length;
    return { nodes, pageInfo: { hasNextPage: end < all.length, endCursor: nodes.length ? String(end) : null } };
  };
}
