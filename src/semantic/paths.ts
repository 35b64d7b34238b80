import type { Node } from '../languages/program.ts';
import { unitOf } from './bindings.ts';
import { isLive } from './constants.ts';
import { type Block, graphAround, pointsOf } from './graph.ts';

/** How many nodes one search may pass, which keeps a huge function from costing its length squared. */
const MOST_STEPS = 2000;

export interface Search {
  /** A path ends at a node for which this is false. */
  passes(node: Node): boolean;
  /** A path does not go into a block for which this is false. */
  enters?(block: Block): boolean;
}

/** `exit`: some path went on to the function's normal end. `limit`: the search was given up. */
export type Outcome = 'stopped' | 'exit' | 'limit';

/** Follows every live path from a node onwards, nearest nodes first. Each node is passed once. */
export function followPaths(from: Node, { passes, enters }: Search): Outcome {
  const graph = graphAround(from);
  const open = pointsOf(from, graph).map(({ block, index }) => ({
    block,
    index: block.nodes[index] === from ? index + 1 : index,
  }));
  const seen = new Set<Block>();
  let steps = 0;
  for (const { block, index } of open) {
    let at = index;
    while (at < block.nodes.length && steps++ < MOST_STEPS && passes(block.nodes[at] as Node)) at++;
    if (steps++ >= MOST_STEPS) return 'limit';
    for (const next of at < block.nodes.length ? [] : block.successors) {
      if (seen.has(next) || !isLive(next) || enters?.(next) === false) continue;
      seen.add(next);
      open.push({ block: next, index: 0 });
    }
  }
  return seen.has(graph.exit) ? 'exit' : 'stopped';
}

/** The first node that is wanted on some path from a node, before any node that ends the path. */
export function findAfter(from: Node, wanted: (node: Node) => boolean, search: Partial<Search> = {}): Node | undefined {
  let found: Node | undefined;
  followPaths(from, {
    enters: search.enters,
    passes: (node) => {
      if (!found && wanted(node)) found = node;
      return !found && (search.passes?.(node) ?? true);
    },
  });
  return found;
}

/** Whether a node that is wanted can run after one node, on the way to another. */
export function liesBetween(from: Node, to: Node, wanted: (node: Node) => boolean): boolean {
  const isOnTheWay = (node: Node): boolean =>
    node !== to && wanted(node) && reaches(node, to, (other) => other === from);
  return !!findAfter(from, isOnTheWay, { passes: (node) => node !== to && node !== from });
}

/** Some path leads from one node to another in the same function, and passes no node that is to be avoided. */
export function reaches(from: Node, to: Node, avoiding?: (node: Node) => boolean): boolean {
  return (
    unitOf(from) === unitOf(to) && !!findAfter(from, (node) => node === to, { passes: (node) => !avoiding?.(node) })
  );
}
