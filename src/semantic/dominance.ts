import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { unitOf } from './bindings.ts';
import { type Block, type Graph, graphAround, pointOf, pointsOf } from './graph.ts';

/** A graph's dominator tree. Each array is indexed by the id of a block. */
export interface Dominators {
  /** The immediate dominator. The entry's is itself. */
  parent: number[];
  /** A block dominates those whose `first` lies from its own `first` to its `last`. */
  first: number[];
  last: number[];
  /** The joins at which a block's dominance ends. */
  frontier: number[][];
}

/** The iterative algorithm of Cooper, Harvey and Kennedy. */
function immediateDominators(blocks: Block[]): number[] {
  const parent = blocks.map(({ id }): number => (id === 0 ? 0 : -1));
  const up = (id: number): number => parent[id] ?? 0;
  for (let changed = true; changed;) {
    changed = false;
    for (const { id, predecessors } of blocks.slice(1)) {
      let common = -1;
      // The latest comes first, so that a join of many early exits climbs their chain once.
      for (let { id: other } of predecessors.toReversed()) {
        if (up(other) < 0) continue;
        while (common >= 0 && common !== other) {
          if (common > other) common = up(common);
          else other = up(other);
        }
        common = other;
      }
      changed ||= parent[id] !== common;
      parent[id] = common;
    }
  }
  return parent;
}

export const dominatorsOf = memo(({ blocks }: Graph): Dominators => {
  const parent = immediateDominators(blocks);
  const up = (id: number): number => parent[id] ?? 0;
  const size = blocks.map(() => 1);
  for (let id = blocks.length - 1; id > 0; id--) size[up(id)] = (size[up(id)] ?? 0) + (size[id] ?? 0);
  const [first, nextFree] = [[0], [1]];
  for (let id = 1; id < blocks.length; id++) {
    const start = nextFree[up(id)] ?? 0;
    first[id] = start;
    nextFree[id] = start + 1;
    nextFree[up(id)] = start + (size[id] ?? 0);
  }
  const frontier = blocks.map((): number[] => []);
  for (const { id, predecessors } of blocks) {
    for (let { id: runner } of predecessors.length > 1 ? predecessors : []) {
      for (; runner !== up(id) && frontier[runner]?.at(-1) !== id; runner = up(runner)) frontier[runner]?.push(id);
    }
  }
  return { parent, first, last: first.map((start, id) => start + (size[id] ?? 0) - 1), frontier };
});

/** Every path from the entry to `later` passes `block`, or they are the same. */
export function blockDominates(graph: Graph, block: Block, later: Block): boolean {
  const { first, last } = dominatorsOf(graph);
  const at = first[later.id] ?? NaN;
  return (first[block.id] ?? NaN) <= at && at <= (last[block.id] ?? NaN);
}

/** Whenever `later` runs, `first` has run. Code in a closure runs after what precedes the closure. */
export function dominates(first: Node, later: Node): boolean {
  const graph = graphAround(first);
  let place = later;
  while (unitOf(place) !== graph.unit) {
    place = unitOf(place);
    if (place.kind === 'file') return false;
  }
  const to = pointOf(place, graph);
  return pointsOf(first, graph).some((from) =>
    from.block === to.block ? from.index < to.index && to.block.id >= 0 : blockDominates(graph, from.block, to.block),
  );
}
