import { child, enclosing, functionName, walk } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { countWhile } from '../../core/order.ts';
import { memo } from '../../core/memo.ts';

/** Searches around one place stop here, which keeps a huge function from costing its length squared. */
const FARTHEST = 600;

/** The body of analysis: a named function with its closures, a function outside any other, or the rest of the file. */
export function isScope(node: Node): boolean {
  if (node.kind !== 'function' || !child(node, 'body')) return node.kind === 'file';
  return !!functionName(node) || !enclosing(node, 'function');
}

export function scopeOf(node: Node): Node {
  const outer = node.parent;
  return !outer ? node : isScope(outer) ? outer : scopeOf(outer);
}

/** In source order, without the scopes inside it. */
export const nodesOf = memo((scope: Node): Node[] => {
  const nodes: Node[] = [];
  for (const part of scope.children) walk(part, (node) => !isScope(node) && nodes.push(node));
  return nodes;
});

const nodesInOrder = memo((scope: Node) => nodesOf(scope).toSorted((one, other) => one.start - other.start));

/** The next few hundred nodes of its scope that start before the offset `until`. */
export function nodesAfter(first: Node, until = Infinity): Node[] {
  const nodes = nodesInOrder(scopeOf(first));
  const from = countWhile(nodes, (node) => node.start < first.end);
  return nodes.slice(
    from,
    Math.min(
      from + FARTHEST,
      countWhile(nodes, (node) => node.start < until),
    ),
  );
}

export function nodesBetween(first: Node, last: Node): Node[] {
  return nodesAfter(first, last.start).filter((node) => node.end <= last.start);
}

/** Neither sits in a closure that the other is outside of. */
export function runTogether(one: Node, other: Node): boolean {
  return enclosing(one, 'function') === enclosing(other, 'function');
}

/** A jump to a label may reach `last` without passing `first`. */
export function hasLabelBetween(first: Node, last: Node): boolean {
  return nodesAfter(first, last.end).some(({ syntax }) => syntax === 'labeled_statement');
}
