import { setTimeout as sleep } from 'node:timers/promises';
import type { RequestInit } from 'undici';
import { ReviewError, UsageError } from '../../core/errors.ts';
import { causeOf, anySignal, request, displayUrl, statedWaitMs } from '../http.ts';

const TRIES = 4;
const LONGEST_WAIT_MS = 60_000;
/** llama-server answers 500 to a feature that it lacks. */
const UNSUPPORTED = /--jinja|not support|unsupported/i;

/** The server understood the request and will not take it, so repeating it is of no use. */
export class EndpointRefusal extends ReviewError {
  constructor(
    address: string,
    readonly status: number,
    /** The start of the server's answer, without the key. */
    readonly answer: string,
  ) {
    const unauthorised = status === 401 || status === 403;
    const message = `The endpoint ${address} answered ${status} ${answer}`.trim();
    super(message, unauthorised ? 'Check the API key.' : "Check the endpoint's address and the model's name.");
  }
}

/** JSON over HTTP to an OpenAI-compatible server, with time-outs and retries. */
export class Client {
  readonly address: string;
  private readonly base: URL;

  constructor(
    endpoint: string,
    private readonly apiKey?: string,
  ) {
    const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw new UsageError(
        'The endpoint is not an http or https address without a user name or password.',
        'Write it like http://localhost:11434/v1, and give any key as the API key.',
      );
    }
    url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, '') || '/v1';
    this.base = url;
    this.address = displayUrl(url.href);
  }

  /** With a body it is a POST. */
  async call(path: string, body: object | undefined, timeoutMs: number, signal?: AbortSignal): Promise<unknown> {
    for (let attempt = 1; ; attempt++) {
      const outcome = await this.attempt(path, body, timeoutMs, signal);
      if ('json' in outcome) return outcome.json;
      if (attempt === TRIES) {
        throw new ReviewError(
          `The endpoint ${this.address} failed ${TRIES} times: ${outcome.failure}.`,
          'Check that the server is running and has loaded its model.',
        );
      }
      await sleep(Math.min(outcome.waitMs || 100 * 3 ** (attempt - 1), LONGEST_WAIT_MS), undefined, { signal });
    }
  }

  private async attempt(
    path: string,
    body: object | undefined,
    timeoutMs: number,
    signal?: AbortSignal,
  ): Promise<{ json: unknown } | { failure: string; waitMs?: number }> {
    const url = new URL(this.base);
    url.pathname += path;
    const key = this.apiKey?.trim();
    const withoutKey = (text: string): string => (key ? text.replaceAll(key, '***') : text);
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(new Error(`no answer in ${timeoutMs / 1000} s`)), timeoutMs);
    try {
      const init: RequestInit = {
        method: body ? 'POST' : 'GET',
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        body: body && JSON.stringify(body),
        // Code goes to the address that was given, and nowhere else.
        redirect: 'manual',
        signal: anySignal(timeout.signal, signal),
      };
      // Code that is meant for this machine never passes through a proxy.
      const response = await request(url.href, init, /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname));
      const { status, headers } = response;
      const text = await response.text();
      if (response.ok) return { json: JSON.parse(text) };
      const answer = withoutKey(text).replace(/\s+/g, ' ').slice(0, 300);
      const lacking = status === 501 || (status === 500 && UNSUPPORTED.test(answer));
      if (status === 408 || status === 429 || (status >= 500 && !lacking)) {
        return { failure: `${status} ${answer}`.trim(), waitMs: statedWaitMs(headers) };
      }
      throw new EndpointRefusal(this.address, status, answer);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof EndpointRefusal) throw error;
      return { failure: error instanceof SyntaxError ? 'its answer is not JSON' : withoutKey(causeOf(error)) };
    } finally {
      clearTimeout(timer);
    }
  }
}
