import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { unitOf } from './bindings.ts';
import type { Graph, Point } from './blocks.ts';
import { buildGraph } from './build-graph.ts';

export type { Block, Condition, Graph, Point } from './blocks.ts';

/**
 * The control-flow graph of a function or of a file's top level.
 *
 * Every node is listed after its operands. A nested function is one node. An assignment follows its value and the
 * operands of its target, which is not listed itself. A loop over items is listed at the start of each round, and a case
 * or a catch on entering it. An `if`, switch, try, block, `&&`, `||` or `??` is listed where its branches join, but in a
 * condition `!`, `&&` and `||` are only edges. A `finally` is listed twice.
 */
export const graphOf = memo(buildGraph);

export function graphAround(node: Node): Graph {
  return graphOf(unitOf(node));
}

/** Where a node runs. A target is placed at its assignment. */
export function pointOf(node: Node, graph = graphAround(node)): Point {
  for (let outer: Node | undefined = node; outer && outer !== graph.unit; outer = outer.parent) {
    const point = graph.points.get(outer);
    if (point) return point;
  }
  return { block: graph.entry, index: 0 };
}

/** Every place where a node runs. */
export function pointsOf(node: Node, graph = graphAround(node)): Point[] {
  return [pointOf(node, graph), ...(graph.copies.get(node) ?? [])];
}
