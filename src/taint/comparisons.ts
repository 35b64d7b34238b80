import { defendedBy, patternOf, safeWhenMatching, safeWithoutMatches } from '../frameworks/characters.ts';
import { HOST_NAME, NORMALISER_NAME, RESOLVER_NAME, soundsLikeRefusal } from '../frameworks/guesses.ts';
import { BUILT_IN, type Mask, NUMBER, maskOf } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import { bindingOf, parameterOf, unitOf } from '../semantic/bindings.ts';
import { constantOf } from '../semantic/constants.ts';
import { originOf } from '../semantic/definitions.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { qualifiedName } from '../semantic/names.ts';
import { child, find, receiverOf } from '../syntax/nodes.ts';
import type { Context } from './context.ts';
import { ADDRESS, type Checked, PATH, UNCHECKED, allTaints, isSource } from './value.ts';

/** What a test shows about an expression. */
export interface Guard extends Checked {
  subject: Node;
  /** It is about this key of the subject only. */
  key?: string;
  /** For these sinks, it also vouches for whatever the subject was computed from. */
  vouches: Mask;
}

export function cleans(subject: Node | undefined, cleaned: Mask, vouches: Mask = 0): Guard[] {
  return subject && cleaned ? [{ ...UNCHECKED, subject, cleaned, vouches }] : [];
}

export function doubts(subject: Node | undefined, doubted: Mask): Guard[] {
  return subject && doubted ? [{ ...UNCHECKED, subject, doubted, vouches: doubted }] : [];
}

/** A test of a host, or of what a test for a token defends, holds for the whole value. */
export function vouching(subject: Node | undefined, cleaned: Mask): Guard[] {
  return cleans(subject, cleaned, cleaned);
}

/** The address of which this is the host. */
export function addressOf(node: Node): Node | undefined {
  const part = originOf(node);
  return HOST_NAME.test(part.name ?? '') ? (child(part, 'object') ?? receiverOf(part)) : undefined;
}

/** The variable of a loop or a callback, such as each segment of a path. */
function isItem(node: Node): boolean {
  return bindingOf(node)?.definitions[0]?.kind === 'element' || parameterOf(node)?.parent?.role === 'argument';
}

export function ofEquality(subject: Node, other: Node, equal: boolean): Guard[] {
  const text = constantOf(other);
  if (subject.op === 'typeof') {
    const mask = text === 'number' || text === 'boolean' ? NUMBER : text === 'string' ? maskOf('nosql') : 0;
    return equal ? cleans(subject.children[0], mask) : [];
  }
  if (!equal && text === '..' && isItem(subject)) return vouching(subject, PATH);
  if (!equal) return typeof text === 'string' ? vouching(subject, defendedBy(text) & maskOf('key', 'option')) : [];
  const host = vouching(addressOf(subject), ADDRESS);
  if (text !== undefined || /^[A-Z][A-Z_\d]+$/.test(other.name ?? '')) return [...cleans(subject, BUILT_IN), ...host];
  const isPlain = [subject, other].some((side) => side.kind === 'call' && NORMALISER_NAME.test(side.name ?? ''));
  return [
    ...host,
    ...doubts(subject, BUILT_IN).map((guard) => ({ ...guard, vouches: 0 })),
    ...(isPlain ? vouchForPath(subject) : []),
  ];
}

function vouchForPath(subject: Node): Guard[] {
  const inner =
    subject.kind === 'call' ? argumentsOf(subject).flatMap((it) => (it.kind === 'list' ? it.children : it)) : [];
  return [subject, ...inner].flatMap((node) => vouching(node, PATH));
}

/** These drop the parts before one that is an absolute path. */
const RESTARTING_JOINS = /^(os\.path\.join|(System\.IO\.)?Path\.Combine|(node:)?path\.resolve)$/;
const LOOKS_AT_START = /^(starts_?with|l?strip|trim(start)?|isabs|is_?absolute|IsPathRooted)$/i;

/** The variable is joined to a folder in such a way, and nothing looks at how it starts. */
function mayBeAbsolute(variable: Node): boolean {
  const isJoined = (use: Node): boolean =>
    argumentsOf(use.parent).indexOf(use) > 0 &&
    RESTARTING_JOINS.test(qualifiedName(child(use.parent, 'callee') ?? use) ?? '');
  const looksAtStart = (node: Node): boolean => LOOKS_AT_START.test(node.name ?? '') || node.value === '/';
  return !!bindingOf(variable)?.references.some(isJoined) && !find(unitOf(variable), looksAtStart);
}

export function ofSearch(context: Context, container: Node, item: Node, found: boolean): Guard[] {
  const token = constantOf(item);
  if (token === '..' && mayBeAbsolute(container)) return [];
  if (typeof token === 'string') return found ? [] : vouching(container, defendedBy(token));
  if (container.name === 'parents') return found ? vouching(child(container, 'object'), PATH) : [];
  // A folder's listing is a list of what is allowed.
  const isUntrusted = allTaints(context.valueOf(container)).some((it) => isSource(it) && it.kind !== 'stored');
  if (isUntrusted) return found ? [] : doubts(container, BUILT_IN);
  if (soundsLikeRefusal(container.name))
    return found ? [] : [...doubts(item, BUILT_IN), ...vouching(item, maskOf('key'))];
  if (!found) return vouching(item, maskOf('key'));
  // A text that is on the list vouches for the values that were put into it.
  const parts = item.kind === 'string' ? item.children.flatMap((part) => doubts(part, BUILT_IN)) : [];
  return [...cleans(item, BUILT_IN), ...parts, ...vouching(addressOf(item), ADDRESS)];
}

/** It is a source's own text, in which nothing has resolved `..`. */
function isUnresolved(context: Context, text: Node): boolean {
  const resolves = (node: Node): boolean =>
    !!find(node, ({ kind, name = '' }) => kind === 'call' && RESOLVER_NAME.test(name));
  const taints = allTaints(context.valueOf(text));
  return !resolves(text) && taints.every((taint) => isSource(taint) && !taint.trail.some(resolves));
}

export function ofPrefix(context: Context, text: Node, prefix: Node, found: boolean): Guard[] {
  const start = constantOf(prefix);
  const { name = '' } = originOf(text);
  const path = isUnresolved(context, text) ? 0 : PATH;
  if (typeof start !== 'string') return found ? vouching(text, path | ADDRESS) : [];
  // Only a path that is relative to its folder shows by its start that it has left it.
  if (!found)
    return vouching(text, defendedBy(start) & (/rel/i.test(name) || start.startsWith('..') ? ~PATH | path : ~PATH));
  const address = /^\w+:\/\/[^/]+\/|^(?!http)\w+:\/\//.test(start) ? ADDRESS : 0;
  return vouching(text, address | (/^\/\w/.test(start) && RESOLVER_NAME.test(name) ? PATH : 0));
}

/** The start of a pattern for a path on this site, or for an address with a word of its host. */
const SETTLES_HOST = /^\\?\/(\w|\[|\(\?!|\\w)|^\(?https?\??:(\\?\/){2}[^/]*[a-z]{3}\\\./i;

export function ofMatch(pattern: Node, text: Node, found: boolean, anchors: '' | '^' | '^$' = ''): Guard[] {
  const source =
    originOf(pattern).kind === 'regex' && originOf(pattern).children.length > 0 ? undefined : patternOf(pattern);
  if (source === undefined) return found !== soundsLikeRefusal(pattern.name) ? doubts(text, BUILT_IN) : [];
  if (!found) return vouching(text, safeWithoutMatches(source) | defendedBy(source));
  const start = anchors ? source.replace(/^\^|^\\A/, '') : /^(?:\(\?\w+\))?(?:\^|\\A)(.*)/s.exec(source)?.[1];
  return [
    ...cleans(text, safeWhenMatching(source, anchors)),
    ...vouching(addressOf(text), ADDRESS),
    ...doubts(text, SETTLES_HOST.test(start ?? '') ? ADDRESS : 0),
  ];
}
