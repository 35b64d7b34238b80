import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP, isIPv6 } from 'node:net';
import { UsageError } from '../core/errors.ts';
import { HttpRefusal } from './refusal.ts';

const SHORTEST_TOKEN = 16;

export interface Access {
  /** The address to listen on. */
  host: string;
  /** Further names by which callers may reach the server. */
  allowedHosts: string[];
  token?: string;
}

/** The name in `name:port`, spelt in the one way that a URL does. */
function hostnameOf(authority: string): string | undefined {
  const url = `http://${isIPv6(authority) ? `[${authority}]` : authority}`;
  return URL.canParse(url) && !/[@/?#\\]/.test(authority) ? new URL(url).hostname : undefined;
}

function isLoopback(hostname = ''): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);
}

/** Throws unless it is safe to listen like this. */
export function checkAccess({ host, allowedHosts, token }: Access): void {
  if (!isIP(host)) throw new UsageError(`${JSON.stringify(host)} is not an IP address.`, 'Give one such as 127.0.0.1.');
  const wrong = allowedHosts.find((name) => !hostnameOf(name));
  if (wrong !== undefined) {
    throw new UsageError(`${JSON.stringify(wrong)} is not a host name.`, 'Give it without a scheme or a path.');
  }
  // A name is of use only with a proxy in front, which others can reach.
  const exposed = [host, ...allowedHosts].find((name) => !isLoopback(hostnameOf(name)));
  const remedy = `Set OCR_SERVER_TOKEN to ${SHORTEST_TOKEN} or more random letters and digits.`;
  if (exposed && !token) throw new UsageError(`Serving on ${exposed} needs a token.`, remedy);
  if (token && (token.length < SHORTEST_TOKEN || /[^!-~]/.test(token))) {
    throw new UsageError('The token is too short, or cannot be sent in a header.', remedy);
  }
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** A web page can reach loopback, also under a name of its own. Its requests show in these headers. */
export function checkCaller({ headers, socket }: IncomingMessage, { host, allowedHosts, token }: Access): void {
  const name = hostnameOf(headers.host ?? '');
  const own = [host, socket.localAddress?.replace(/^::ffff:/, '') ?? host, ...allowedHosts];
  if (!name || !(isLoopback(name) || own.map(hostnameOf).includes(name))) {
    const remedy = 'Use its address, or start it with --allow-host.';
    throw new HttpRefusal(403, 'The Host header does not name this server.', remedy);
  }
  const { origin, 'sec-fetch-site': site } = headers;
  if ((origin !== undefined && origin !== `http://${headers.host}`) || site === 'cross-site' || site === 'same-site') {
    throw new HttpRefusal(
      403,
      'The request comes from a foreign Origin.',
      'Call the server from a program, not a page.',
    );
  }
  const given = /^bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (token && !timingSafeEqual(digest(given), digest(token))) {
    throw new HttpRefusal(401, 'The token is missing or wrong.', 'Send the header "Authorization: Bearer TOKEN".', {
      'WWW-Authenticate': 'Bearer',
    });
  }
}
