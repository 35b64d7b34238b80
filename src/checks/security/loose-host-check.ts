import type { Node } from '../../languages/program.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { enclosing } from '../../syntax/nodes.ts';
import { codeOf, matchAt, quote, sourceTool } from '../match.ts';
import { searchOf } from './text-search.ts';

const DOMAIN = /^(https?:\/\/)?([a-z\d-]+\.)+(com|org|net|io|dev|edu|gov|co|app|cloud)$/i;
const ADDRESS = /(url|uri|host(name)?|origin|referr?er|href|netloc|domain)\W*$/i;
const TRUST = /allow|trust|white|valid|permit|safe|origin|referr?er|redirect|auth|token|cookie|credential/i;
const DROPS_DOT = /(trim\w*|strip|removeprefix)\([^()]*["']\*?\.["']\)/i;

/** The test or the statement around a node, from its start. */
const codeAround = (node: Node, length: number, ...kinds: Node['kind'][]): string =>
  codeOf(enclosing(node, ...kinds) ?? node).slice(0, length);

/** A variable from a list of allowed hosts. */
function isListed(search: Node, host: Node): boolean {
  const isHost = host.kind === 'name' && /domain|host|origin/i.test(host.name ?? '');
  return isHost && /allow|trust|white|valid|permit/i.test(codeAround(search, 2000, 'function'));
}

/** Most tests for a fixed host only pick how to treat a site. */
function grantsTrust(search: Node): boolean {
  const [signature = ''] = codeAround(search, 200, 'function').split('\n');
  return TRUST.test(signature) || TRUST.test(codeAround(search, 400, 'if', 'return'));
}

/** A longer host name passes the search too. */
function admitsLongerHost(search: Node, address: Node, host: Node): boolean {
  if (/start|prefix/i.test(search.name ?? ''))
    return /(origin|referr?er)\W*$/i.test(quote(address)) && !/["'`][/:*]/.test(codeAround(search, 2000, 'function'));
  if (!/end|suffix/i.test(search.name ?? '')) return false;
  const lostDot = definitionsAt(host).some(({ node }) => DROPS_DOT.test(codeOf(node).slice(0, 200)));
  return lostDot || !/["'`]\./.test(codeAround(search, 400, 'if', 'return'));
}

export const looseHostCheck = sourceTool(
  'loose-host-check',
  'Finds a host that is checked by a part of its text. Captures `$address` and `$host`.',
  (_, code) =>
    [...code.all('call'), ...code.all('binary')].flatMap((node) => {
      const [address, host] = searchOf(node);
      if (!address || !host || !ADDRESS.test(quote(address))) return [];
      const isFixed = host.kind === 'string' && DOMAIN.test(host.value ?? '') && grantsTrust(node);
      return isFixed || (isListed(node, host) && admitsLongerHost(node, address, host))
        ? matchAt(node, { address, host })
        : [];
    }),
);
