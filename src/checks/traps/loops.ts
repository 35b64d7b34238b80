import type { Node } from '../../languages/program.ts';
import { isCall } from '../../semantic/expressions.ts';

const ITERATES =
  /^(for_?each\w*|each(_\w+)?|find_each|times|(flat_?|filter_|array_)?map(Indexed|NotNull)?|collect|filter|reduce|some|every|select|reject)$/i;

/** A function that a call such as `forEach` runs once for each item. */
export function isIterated(callback: Node): boolean {
  return isCall(callback.parent, ITERATES);
}

/** The loops that run a node once for each round, and the calls such as `forEach` that do. */
export function loopsAround(node: Node): Node[] {
  const found: Node[] = [];
  for (let inner = node; inner.parent; inner = inner.parent) {
    const outer = inner.parent;
    if (inner.kind === 'function' && inner !== node) {
      if (!isIterated(inner)) break;
      found.push(outer);
    } else if (outer.kind === 'loop' && inner.role === 'body') found.push(outer);
    else if (outer.op === 'comprehension')
      found.push(...outer.children.slice(0, outer.children.indexOf(inner)).filter(({ kind }) => kind === 'loop'));
  }
  return found;
}
