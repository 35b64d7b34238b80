import { memo } from '../../core/memo.ts';
import { append } from '../../core/groups.ts';
import { child, children, enclosing, find, receiverOf, walk } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';

/** Who can choose the text that a regular expression is applied to, from worst to best. */
export const EXPOSURES = ['outside', 'caller', 'unknown', 'bounded'] as const;
export type Exposure = (typeof EXPOSURES)[number];

const OUTSIDE =
  /^req$|request|header|cookie|^query$|^body$|^params$|payload|user_?(agent|input)|^ua$|e?mail|untrusted/i;
const APPLIES =
  /^(test|exec|(is|full)?match(es|er|all|entire|\?)?|search|g?subn?!?|split|scan|find(all|iter)?|replace(all|first)?|containsMatchIn)$/i;

/** Whether a call matches with the pattern, rather than passing it on. */
export function applies(use: Node): boolean {
  if (use.kind === 'binary' || /^(preg|regex)_/.test(use.name ?? '')) return true;
  return receiverOf(use) !== undefined && APPLIES.test(use.name ?? '');
}

interface Scope {
  values: Map<string | undefined, Node[]>;
  parameters: Set<string | undefined>;
  bounded: Set<string | undefined>;
}

const scopeOf = memo((owner: Node): Scope => {
  const parameters = new Set(children(owner, 'parameter').map(({ name }) => name));
  const scope: Scope = { values: new Map(), parameters, bounded: new Set() };
  walk(owner, (node) => {
    const [name, value] = [child(node, 'target')?.name, child(node, 'value')];
    if (name && value) append(scope.values, name, value);
    const [left, right] = [child(node, 'left'), child(node, 'right')];
    const isLimit = right?.kind === 'number' ? Number(right.value) > 9 : /max|limit/i.test(right?.name ?? '');
    if (left && isLimit && /^[<>]=?$/.test(node.op ?? '') && /^(len|length|size)$/i.test(left.name ?? '')) {
      scope.bounded.add((child(left, 'object') ?? child(left, 'argument') ?? receiverOf(left))?.name);
    }
    return node === owner || node.kind !== 'function';
  });
  return scope;
});

/** Judges by the names that the text comes from within its function. */
export function exposureOf(use: Node): Exposure {
  const owner = enclosing(use, 'function');
  if (!owner) return 'unknown';
  const { values, parameters, bounded } = scopeOf(owner);
  const names = new Set<string | undefined>();
  const queue = [...use.children];
  for (const node of queue) {
    find(node, ({ kind, name }) => {
      if ((kind === 'name' || kind === 'member') && !names.has(name)) {
        names.add(name);
        if (kind === 'name') queue.push(...(values.get(name) ?? []).slice(0, 4));
      }
      return names.size > 40;
    });
  }
  const all = [...names];
  if (all.some((name) => bounded.has(name))) return 'bounded';
  // A constant's name tells what the pattern is for, and nothing about the text.
  if (all.some((name = '') => /[a-z]/.test(name) && OUTSIDE.test(name))) return 'outside';
  return all.some((name) => parameters.has(name)) ? 'caller' : 'unknown';
}
