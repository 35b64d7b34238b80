import { setTimeout as sleep } from 'node:timers/promises';

const MOST_RETRIES = 3;
/** Waiting costs runner time, so a limit that lasts longer is given up on. */
const LONGEST_WAIT_SECONDS = 120;

type Headers = Record<string, string | undefined>;

/** What Octokit's REST and GraphQL errors carry. A network failure has status 500. */
interface ApiFailure extends Error {
  status?: number;
  response?: { headers?: Headers };
  headers?: Headers;
  errors?: { type?: string }[];
}

/** Runs `task` again after a rate limit or a temporary error. A task that writes must first read what is there. */
export async function withRetries<T>(task: () => Promise<T>): Promise<T> {
  for (let retry = 0; ; retry++) {
    try {
      return await task();
    } catch (error) {
      const seconds = secondsToWait(error, retry);
      if (seconds === undefined || seconds > LONGEST_WAIT_SECONDS || retry === MOST_RETRIES) throw error;
      await sleep(seconds * 1000);
    }
  }
}

/** Undefined when trying again would not help. */
export function secondsToWait(error: unknown, retry: number): number | undefined {
  const failure = error as ApiFailure;
  const { status = 0, errors = [] } = failure;
  const headers = failure.response?.headers ?? failure.headers ?? {};
  const throttled =
    status === 429 ||
    (status === 403 && /rate limit/i.test(failure.message)) ||
    (status === 422 && /submitted too quickly/i.test(failure.message)) ||
    errors.some(({ type }) => type === 'RATE_LIMITED' || type === 'RATE_LIMIT');
  if (Number(headers['retry-after']) >= 0) return Number(headers['retry-after']);
  if (throttled && headers['x-ratelimit-remaining'] === '0' && headers['x-ratelimit-reset']) {
    return Math.max(1, Number(headers['x-ratelimit-reset']) - Date.now() / 1000 + 1);
  }
  if (throttled) return 60 * 2 ** retry;
  const temporary = status >= 500 || /Something went wrong while executing/.test(failure.message);
  return temporary ? 2 ** retry : undefined;
}

export function statusOf(error: unknown): number | undefined {
  return (error as ApiFailure).status;
}

export function isNotFound(error: unknown): boolean {
  const { status, errors = [] } = error as ApiFailure;
  return status === 404 || (errors.length > 0 && errors.every(({ type }) => type === 'NOT_FOUND'));
}

/** The token may not do this. GitHub says so with a 404 too. */
export function isDenied(error: unknown): boolean {
  const { status, errors = [] } = error as ApiFailure;
  const refused = status === 403 || status === 404 || errors.some(({ type }) => type === 'FORBIDDEN');
  return refused && secondsToWait(error, 0) === undefined;
}
