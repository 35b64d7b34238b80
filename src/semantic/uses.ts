import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import type { Node } from '../languages/program.ts';
import { child, enclosing, functionName, walk } from '../syntax/nodes.ts';
import { keyOf } from './keys.ts';
import { writesOf } from './patterns.ts';

/** How many uses of a value are looked at on either side of a place. */
export const MOST_USES = 64;
const NONE: Node[] = [];

/** A routine is a named function with its closures, a function outside any other, or the rest of the file. */
export function isRoutine(node: Node): boolean {
  if (node.kind !== 'function' || !child(node, 'body')) return node.kind === 'file';
  return !!functionName(node) || !enclosing(node, 'function');
}

export function routineOf(node: Node): Node {
  let outer = node.parent;
  while (outer && !isRoutine(outer)) outer = outer.parent;
  return outer ?? node;
}

/** Each node before its children, without the routines inside this one. */
export const nodesOf = memo((routine: Node): Node[] => {
  const nodes: Node[] = [];
  for (const part of routine.children) walk(part, (node) => !isRoutine(node) && nodes.push(node));
  return nodes;
});

/** A field has the same group with `this` or without. */
function groupOf(node: Node): string | undefined {
  return node.kind === 'name' || node.kind === 'member' || node.kind === 'parameter' ? node.name : node.kind;
}

// Keys are worked out for one group at a time, since most are never asked for.
const byGroup = memo((routine: Node) =>
  groupBy(
    nodesOf(routine).filter(({ kind }) => kind !== 'parameter'),
    groupOf,
  ),
);
const byKey = memo((group: Node[]) =>
  groupBy(
    group.toSorted((one, other) => one.start - other.start),
    keyOf,
  ),
);

/** Every place in its routine where the same value is read or written, in source order. */
export function occurrencesOf(value: Node, routine = routineOf(value)): Node[] {
  return byKey(byGroup(routine).get(groupOf(value)) ?? NONE).get(keyOf(value)) ?? NONE;
}

/** The next occurrences of a value below a place. */
export function usesAfter(value: Node, place: Node): Node[] {
  const all = occurrencesOf(value, routineOf(place));
  const from = countWhile(all, (use) => use.start < place.end);
  return all.slice(from, from + MOST_USES);
}

/** The last occurrences of a value above a place. */
export function usesBefore(value: Node, place: Node): Node[] {
  const all = occurrencesOf(value, routineOf(place));
  const to = countWhile(all, (use) => use.start < place.start);
  return all.slice(Math.max(0, to - MOST_USES), to);
}

/** The assignment, increment, loop or `&` by which this occurrence may get a new value. */
export function writerOf(use: Node): Node | undefined {
  let outer = use.parent;
  while (outer && (outer.kind === 'list' || outer.kind === 'map' || outer.kind === 'pair')) outer = outer.parent;
  return outer && writesOf(outer).some(({ target }) => target === use) ? outer : undefined;
}

/** Whether this step of the graph may give the value a new one. */
export function writes(step: Node, value: Node): boolean {
  return writesOf(step).some(({ target }) => keyOf(target) === keyOf(value));
}
