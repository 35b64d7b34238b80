import { memo } from '../../core/memo.ts';
import { OUTSIDE_NAME, PARSER_NAME, SHORT_NAME } from '../../frameworks/guesses.ts';
import { matchesAt, parameterSource } from '../../frameworks/match.ts';
import { bindingOf, isLocal, isThis, parameterOf } from '../../semantic/bindings.ts';
import { constantOf } from '../../semantic/constants.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { orderOf, sidesOf, sizedBy } from '../../semantic/expressions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { child, enclosing, find, functionName, receiverOf, walk } from '../../syntax/nodes.ts';
import { isPublic } from '../../taint/callers.ts';
import type { Node } from '../../languages/program.ts';

/**
 * Who can choose the text that a regular expression is applied to, from worst to best. It is read from a `request`, is
 * named as if it came from `outside`, is given to a public `parser` or validator, or is any other `caller`'s.
 */
export const EXPOSURES = ['request', 'outside', 'parser', 'caller', 'unknown', 'bounded'] as const;
export type Exposure = (typeof EXPOSURES)[number];

const MAX_PARTS = 60;
const APPLIES =
  /^(test|exec|(is|full)?match(es|er|all|entire|\?)?|search|g?subn?!?|split|scan|find(all|iter)?|replace(all|first)?|containsMatchIn)$/i;

/** Whether a call matches with the pattern, rather than passing it on. */
export function applies(use: Node): boolean {
  if (use.kind === 'binary' || /^(preg|regex)_/.test(use.name ?? '')) return true;
  return receiverOf(use) !== undefined && APPLIES.test(use.name ?? '');
}

/** The values whose length a function compares with a limit. */
const boundedIn = memo((owner: Node): Set<string> => {
  const bounded = new Set<string>();
  walk(owner, (node) => {
    const [left, right] = sidesOf(node);
    const limit = right && constantOf(right);
    const isLimit = typeof limit === 'number' ? limit > 9 : /max|limit/i.test(right?.name ?? '');
    if (isLimit && orderOf(node) && sizedBy(left)) bounded.add(keyOf(sizedBy(left)));
  });
  return bounded;
});

/** Judges by the variables and properties that the text comes from within its function. */
export function exposureOf(use: Node): Exposure {
  const owner = enclosing(use, 'function');
  if (!owner) return 'unknown';
  const parts = new Set<Node>();
  const queue = [...use.children];
  for (const node of queue) {
    find(node, (part) => {
      if ((part.kind === 'name' || part.kind === 'member') && !parts.has(part)) {
        parts.add(part);
        const definitions = isLocal(bindingOf(part)) ? definitionsAt(part) : [];
        queue.push(...definitions.slice(0, 4).flatMap(({ value }) => value ?? []));
      }
      return parts.size > MAX_PARTS;
    });
  }
  const all = [...parts];
  if (all.some((part) => boundedIn(owner).has(keyOf(part)))) return 'bounded';
  // A key is short even in a request, and a browser's name for itself harms nobody else.
  if (use.children.some((part) => SHORT_NAME.test((child(part, 'object') ?? part).name ?? ''))) return 'unknown';
  if (all.some(isRequestData)) return 'request';
  // A constant's name tells what the pattern is for, and nothing about the text.
  if (all.some(({ name = '' }) => /[a-z]/.test(name) && OUTSIDE_NAME.test(name))) return 'outside';
  if (!all.some((part) => isThis(part) || parameterOf(part))) return 'unknown';
  return PARSER_NAME.test(functionName(owner) ?? '') && isPublic(owner) ? 'parser' : 'caller';
}

function isRequestData(part: Node): boolean {
  const parameter = parameterOf(part);
  if (parameter && parameterSource(parameter) === 'request') return true;
  return matchesAt('sources', part).some(({ tag }) => tag.meaning === 'request');
}
