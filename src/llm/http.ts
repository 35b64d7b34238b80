import { messageOf } from '../core/errors.ts';
import type { Dispatcher, EnvHttpProxyAgent, RequestInit, Response } from 'undici';

let proxied: Dispatcher | undefined;
let plain: Dispatcher | undefined;

/** Node's own fetch ignores HTTP_PROXY. */
export async function request(url: string, init: RequestInit, direct = false): Promise<Response> {
  // In the bundle, a CommonJS package that is imported lazily has only its default export.
  const { Agent, EnvHttpProxyAgent, fetch } = (await import('undici')).default as unknown as typeof import('undici');
  // Each caller has its own time-out, and a model may think for longer than undici's five minutes.
  const noTimeout = { headersTimeout: 0 };
  // Proxies commonly refuse a tunnel to a plain HTTP port.
  const options = { ...noTimeout, proxyTunnel: false } as EnvHttpProxyAgent.Options;
  const dispatcher =
    direct || !hasProxy() ? (plain ??= new Agent(noTimeout)) : (proxied ??= new EnvHttpProxyAgent(options));
  return fetch(url, { ...init, dispatcher });
}

/** How long a server asks to be left alone: in `Retry-After`, as seconds or a date, or in the hub's `RateLimit`. */
export function statedWaitMs(headers: Pick<Headers, 'get'>): number | undefined {
  const stated = headers.get('retry-after') || /\bt=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1];
  if (!stated) return undefined;
  const ms = Number.isNaN(Number(stated)) ? Date.parse(stated) - Date.now() : 1000 * Number(stated);
  return ms > 0 ? ms : undefined;
}

export function anySignal(own: AbortSignal, callers: AbortSignal | undefined): AbortSignal {
  return callers ? AbortSignal.any([own, callers]) : own;
}

/** A failed fetch says only "fetch failed". */
export function causeOf(error: unknown): string {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  return messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
}

/** An address without any password or query, for messages. */
export function displayUrl(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

function hasProxy(): boolean {
  return Object.entries(process.env).some(([name, value]) => value && /^https?_proxy$/i.test(name));
}
