import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { type Binding, type Definition, unitOf } from './bindings.ts';
import { type Block, graphOf, pointOf, pointsOf } from './graph.ts';
import { History } from './history.ts';

/** A function's history of one binding's definitions, and the definitions that other functions make. */
const historiesOf = memo((binding: Binding) => {
  const byUnit = new Map<Node, { history: History<Definition>; foreign: Definition[] }>();
  return (unit: Node) => {
    let known = byUnit.get(unit);
    if (!known) {
      const graph = graphOf(unit);
      const isOwn = ({ node }: Definition): boolean => unitOf(node) === unit;
      const events = binding.definitions.filter(isOwn).flatMap((definition) => {
        // A function can be called above its declaration, and Go's named results exist from the start.
        const isHoisted = definition.kind === 'function' || definition.node.kind === 'type';
        const points = isHoisted ? [{ block: graph.entry, index: -1 }] : pointsOf(definition.node, graph);
        return points.map((point) => [point, definition] as const);
      });
      known = { history: new History(graph, events), foreign: binding.definitions.filter((each) => !isOwn(each)) };
      byUnit.set(unit, known);
    }
    return known;
  };
});

/** Past this many definitions, a binding that several functions write is not followed through any of them. */
const MOST_SHARED = 64;

export interface Reaching {
  definitions: readonly Definition[];
  /** Every path to the place passes one of them in the same function. */
  complete: boolean;
}

/** The definitions of a binding that may be the last to run before a node, along blocks that are live. */
export function reachingDefinitions(binding: Binding, place: Node, isLive: (block: Block) => boolean): Reaching {
  const unit = unitOf(place);
  const everything = { definitions: binding.definitions, complete: false };
  if (binding.shared ? binding.definitions.length > MOST_SHARED : unit !== binding.unit) return everything;
  const { history, foreign } = historiesOf(binding)(unit);
  const found = new Set<Definition>();
  // `&x` may leave the old value in place.
  const ending = history.lookBack(pointOf(place), (each) => found.add(each) && each.kind === 'address', isLive);
  const isOuter = unit !== binding.unit || binding.kind === 'field';
  if (ending === 'limit' || (ending === 'entry' && isOuter)) return everything;
  // A closure may have run since.
  const definitions = [...found, ...(isOuter ? [] : foreign)].sort((one, other) => one.node.start - other.node.start);
  return { definitions, complete: ending === 'stopped' };
}
