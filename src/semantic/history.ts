import { append } from '../core/groups.ts';
import { countWhile } from '../core/order.ts';
import { blockDominates, dominatorsOf } from './dominance.ts';
import type { Block, Graph, Point } from './graph.ts';

/** How many events and edges one look back may pass. */
const MOST_STEPS = 400;

/** A block with events, or one where paths with different events join. */
interface EventBlock<Event> {
  block: Block;
  /** By index. */
  events: { index: number; event: Event }[];
  isJoin: boolean;
  /** The nearest such block that dominates it. */
  above: EventBlock<Event> | undefined;
}

/** How a look back ended: every path met an event that stopped it, one reached the entry, or there were too many. */
export type Ending = 'stopped' | 'entry' | 'limit';

/**
 * The events of one value, such as its writes, linked as in static single assignment form. Finding those before a point
 * costs as many steps as there are events on the way, however long the function is.
 */
export class History<Event> {
  /** In the order of the dominator tree. */
  private readonly blocks: EventBlock<Event>[];

  constructor(
    private readonly graph: Graph,
    events: Iterable<readonly [Point, Event]>,
  ) {
    const { first, frontier } = dominatorsOf(graph);
    const byBlock = new Map<number, EventBlock<Event>['events']>();
    for (const [{ block, index }, event] of events) if (block.id >= 0) append(byBlock, block.id, { index, event });
    const joins = new Set<number>();
    const ids = new Set(byBlock.keys());
    for (const id of ids) {
      for (const join of frontier[id] ?? []) {
        joins.add(join);
        ids.add(join);
      }
    }
    this.blocks = [];
    for (const id of [...ids].sort((one, other) => (first[one] ?? 0) - (first[other] ?? 0))) {
      const block = graph.blocks[id] as Block;
      const inOrder = (byBlock.get(id) ?? []).sort((one, other) => one.index - other.index);
      this.blocks.push({ block, events: inOrder, isJoin: joins.has(id), above: this.nearestTo(block) });
    }
  }

  /** Visits the events on every path that leads to a point, the nearest first. A path ends where `passes` is false. */
  lookBack(from: Point, passes: (event: Event) => boolean, isLive: (block: Block) => boolean): Ending {
    const seen = new Set<EventBlock<Event>>();
    const start = this.nearestTo(from.block);
    const open = [start];
    let limit = start?.block === from.block ? from.index : Infinity;
    let [steps, ending]: [number, Ending] = [0, 'stopped'];
    for (const current of open) {
      if (!current) ending = 'entry';
      if (!current || seen.has(current)) continue;
      if (limit === Infinity) seen.add(current);
      const { events, isJoin, block, above } = current;
      let at = countWhile(events, ({ index }) => index < limit) - 1;
      limit = Infinity;
      while (at >= 0 && steps++ < MOST_STEPS && passes(events[at]?.event as Event)) at--;
      steps += at < 0 && isJoin ? block.predecessors.length : 1;
      if (steps > MOST_STEPS) return 'limit';
      if (at >= 0) continue;
      if (isJoin) open.push(...block.predecessors.filter(isLive).map((each) => this.nearestTo(each)));
      else open.push(above);
    }
    return ending;
  }

  /** The nearest such block that is this block or dominates it. */
  private nearestTo(block: Block): EventBlock<Event> | undefined {
    const { first } = dominatorsOf(this.graph);
    const at = first[block.id] ?? -1;
    let current = this.blocks[countWhile(this.blocks, (each) => (first[each.block.id] ?? 0) <= at) - 1];
    while (current && !blockDominates(this.graph, current.block, block)) current = current.above;
    return current;
  }
}
