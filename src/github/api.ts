import { setTimeout as sleep } from 'node:timers/promises';
import { context, getOctokit } from '@actions/github';

const REQUEST_TIMEOUT_MS = 30_000;
/** GitHub's secondary rate limit asks for this pause. */
const WRITE_GAP_MS = 1000;

type Values = Record<string, unknown>;

/** One repository's REST and GraphQL API. It makes no retries: only the caller knows what is safe to repeat. */
export class GitHubApi {
  private client?: ReturnType<typeof getOctokit>;
  private nextWriteAt = 0;

  constructor(private readonly token: string) {}

  private get octokit(): ReturnType<typeof getOctokit> {
    if (!this.token) throw new Error('github-token is empty');
    return (this.client ??= getOctokit(this.token, { userAgent: 'open-code-review' }));
  }

  /** `route` is a method and a path below the repository, such as `GET /pulls/{number}`. */
  async rest<T>(route: string, values: Values): Promise<T> {
    const fullRoute = route.replace(' ', ' /repos/{owner}/{repo}');
    const send = async (): Promise<T> => {
      const { data } = await this.octokit.request(fullRoute, { ...context.repo, ...values, request: deadline() });
      // Octokit turns a body that is cut short into an empty text.
      if (typeof data === 'string' && !route.startsWith('DELETE')) throw new TruncatedResponse();
      return data;
    };
    return route.startsWith('GET') ? send() : this.paced(send);
  }

  async graphql<T>(query: string, variables: Values): Promise<T> {
    const send = async (): Promise<T> => {
      const data = await this.octokit.graphql<T>({ query, ...variables, url: context.graphqlUrl, request: deadline() });
      if (!data) throw new TruncatedResponse();
      return data;
    };
    return query.startsWith('mutation') ? this.paced(send) : send();
  }

  private async paced<T>(write: () => Promise<T>): Promise<T> {
    await sleep(Math.max(0, this.nextWriteAt - Date.now()));
    return write().finally(() => (this.nextWriteAt = Date.now() + WRITE_GAP_MS));
  }
}

class TruncatedResponse extends Error {
  readonly status = 502;
  override readonly message = "GitHub's response was cut short";
}

function deadline(): { signal: AbortSignal } {
  return { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
}
