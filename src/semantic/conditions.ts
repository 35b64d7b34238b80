import { append, groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { child } from '../syntax/nodes.ts';
import { unitOf } from './bindings.ts';
import { type Claim, type Property, claimsOfCondition } from './claims.ts';
import { isLive } from './constants.ts';
import { dominatorsOf } from './dominance.ts';
import { isCoalescing, isIncrement, isPlace, unwrap } from './expressions.ts';
import { type Block, type Condition, type Graph, type Point, graphAround, pointOf } from './graph.ts';
import { History } from './history.ts';
import { keyOf, same } from './keys.ts';
import { writesOf } from './patterns.ts';

export type { Property } from './claims.ts';

/** A claim that holds at some place. */
export interface Fact extends Claim {
  /** The other outcome stops the program, instead of being handled. */
  asserted: boolean;
}

/** What a value must be known to be for any use of it to be safe from null. */
export const NOT_NULL: readonly Property[] = ['nonNull', 'truthy', 'typed', 'hasKey'];

const MOST_CONDITIONS = 64;
const MOST_PARTS = 6;

/** For each block, the id of the nearest one that dominates it or is it, and has a condition. */
const nearestConditions = memo((graph: Graph): number[] => {
  const { parent } = dominatorsOf(graph);
  const nearest: number[] = [];
  for (const { id, condition } of graph.blocks) nearest[id] = condition ? id : (nearest[parent[id] ?? 0] ?? 0);
  return nearest;
});

/** A function that is written inside an expression, and so runs after the code that leads to it. */
function closureAround(node: Node): Node | undefined {
  const unit = unitOf(node);
  return unit.kind === 'function' && unit.role ? unit : undefined;
}

/** The outcomes that every path to a node has had, the nearest first. What they tested may have changed since. */
export function conditionsAt(node: Node): Condition[] {
  const found: Condition[] = [];
  for (let place: Node | undefined = node; place; place = closureAround(place)) {
    const graph = graphAround(place);
    const [nearest, { parent }] = [nearestConditions(graph), dominatorsOf(graph)];
    let id = nearest[pointOf(place, graph).block.id];
    for (; id && found.length < MOST_CONDITIONS; id = nearest[parent[id] ?? 0])
      found.push(graph.blocks[id]?.condition as Condition);
  }
  return found;
}

/** A test of a value, with what its outcome says, or a write to it. */
interface Event {
  facts: Fact[];
  write?: Node;
  point: Point;
}

/** `x ??= d`, `x ||= d` and `x = x || d`. */
function givesDefault(assign: Node, target: Node): boolean {
  const value = child(assign, 'value');
  if (assign.op === '??=' || assign.op === '||=') return true;
  return (isCoalescing(value) || value?.op === '||') && same(child(value, 'left'), target);
}

const claimsIn = memo((block: Block) =>
  groupBy(block.condition ? claimsOfCondition(block.condition) : [], ({ subject }) => subject),
);

/** The tests and writes of a function, by the key of their value. */
const eventsOf = memo((graph: Graph): Map<string, Event[]> => {
  const events = new Map<string, Event[]>();
  for (const block of graph.blocks) {
    const asserted = !!block.condition?.asserted;
    // An outcome that says nothing is still a test of what the other outcome speaks of.
    const outcomes = block.condition ? (block.predecessors[0]?.successors ?? []) : [];
    for (const subject of new Set(outcomes.flatMap((outcome) => [...claimsIn(outcome).keys()]))) {
      const facts = (claimsIn(block).get(subject) ?? []).map((claim) => ({ ...claim, asserted }));
      append(events, subject, { facts, point: { block, index: -1 } });
    }
    block.nodes.forEach((write, index) => {
      for (const { target } of writesOf(write)) {
        const subject = keyOf(target);
        const facts: Fact[] = givesDefault(write, target)
          ? [{ subject, property: 'nonNull', test: write, asserted: false }]
          : [];
        append(events, subject, { facts, write, point: { block, index } });
      }
    });
  }
  return events;
});

/** The variables and fields that a value is reached through, whose writes change it too. */
function partsOf(value: Node): Node[] {
  const parts = [value];
  for (const part of parts) {
    const inner = part.kind === 'name' || part.kind === 'function' ? [] : part.children.map(unwrap);
    parts.push(...inner.filter((each) => isPlace(each) || each.kind === 'call').slice(0, MOST_PARTS - parts.length));
  }
  return parts.slice(1);
}

const historiesOf = memo<Graph, Map<string, History<Event>>>(() => new Map());

function historyOf(value: Node, graph: Graph): History<Event> {
  const [key, known, all] = [keyOf(value), historiesOf(graph), eventsOf(graph)];
  let history = known.get(key);
  if (!history) {
    const outerWrites = partsOf(value).flatMap((part) => (all.get(keyOf(part)) ?? []).filter(({ write }) => write));
    const events = [...(all.get(key) ?? []), ...outerWrites.map((event) => ({ ...event, facts: [] }))];
    known.set(
      key,
      (history = new History(
        graph,
        events.map((event) => [event.point, event]),
      )),
    );
  }
  return history;
}

/** A write right after a test of the same value, as in `if (x == null) x = fallback`. */
function isFallbackWrite({ write, point }: Event, history: History<Event>): boolean {
  if (write?.kind !== 'assign' || child(write, 'value')?.kind === 'null') return false;
  let followsTest = true;
  const ending = history.lookBack(point, (earlier) => (followsTest &&= !earlier.write) && false, isLive);
  return followsTest && ending === 'stopped';
}

/** In `a?.f(b)` and Kotlin's `a?.let { … }`, the arguments run only if `a` is not null. */
function nullSafeCallAround(value: Node, place: Node): Fact | undefined {
  for (let inner = place; inner.parent; inner = inner.parent) {
    const test = inner.role === 'argument' ? child(inner.parent, 'callee') : undefined;
    if (test?.op === '?.' && same(child(test, 'object'), value))
      return { subject: keyOf(value), property: 'nonNull', test, asserted: false };
  }
  return undefined;
}

function guardInUnits(value: Node, place: Node, wanted: (fact: Fact) => boolean, isLenient: boolean): Fact | undefined {
  const graph = graphAround(place);
  const outer = isLenient ? closureAround(place) : undefined;
  if (!outer && !eventsOf(graph).has(keyOf(value))) return undefined;
  const history = historyOf(value, graph);
  let nearest: Fact | undefined;
  let isOverwritten = false;
  const passes = (event: Event): boolean => {
    const fact = event.facts.find(wanted);
    nearest ??= fact;
    if (fact || !event.write) return !fact;
    // A counter that moves by one step after its test, as in `items[i++]`, is taken to be still guarded.
    if (isLenient && (isIncrement(event.write) || /^[-+]=$/.test(event.write.op ?? ''))) return true;
    isOverwritten ||= !(isLenient && isFallbackWrite(event, history));
    return false;
  };
  const ending = history.lookBack(pointOf(place, graph), passes, isLive);
  if (isOverwritten || ending === 'limit') return undefined;
  return ending === 'stopped' ? nearest : outer && guardInUnits(value, outer, wanted, isLenient);
}

/**
 * The nearest test that gives a value one of these properties, if every path to the place has such a test and does not
 * overwrite the value after it. A fallback that is assigned after a failed test counts as passing it.
 */
export function guardOf(properties: readonly Property[], value: Node, place = value): Fact | undefined {
  // That a value is null is evidence of a fault, so it is never assumed.
  const isLenient = !properties.includes('null') && !properties.includes('falsy');
  return (
    guardInUnits(unwrap(value), place, ({ property }) => properties.includes(property), isLenient) ??
    (properties.includes('nonNull') ? nullSafeCallAround(value, place) : undefined)
  );
}

export function isKnown(property: Property, value: Node, place = value): boolean {
  return !!guardOf([property], value, place);
}

const PROPERTIES: readonly Property[] = [
  ...NOT_NULL,
  'null',
  'falsy',
  'nonEmpty',
  'lowerBound',
  'upperBound',
  'nonZero',
  'tested',
];

/** Some test on every path says something of the value. */
export function isTested(value: Node, place = value): boolean {
  return factsAt(value, place).length > 0;
}

/** One fact for each property that tests have given a value at a place. */
export function factsAt(value: Node, place = value): Fact[] {
  return PROPERTIES.flatMap((property) => guardOf([property], value, place) ?? []);
}

/** Whether something may write the value, or what it is reached through, on a path from one node to a later one. */
export function changesBetween(value: Node, from: Node, to: Node): boolean {
  const graph = graphAround(to);
  const history = historyOf(value, graph);
  const lastWrites = (place: Node): Set<Node> | undefined => {
    const writes = new Set<Node>();
    const ending = history.lookBack(
      pointOf(place, graph),
      ({ write }) => !write || (writes.add(write) && false),
      isLive,
    );
    return ending === 'limit' ? undefined : writes;
  };
  const [before, after] = [unitOf(from) === graph.unit ? lastWrites(from) : new Set(), lastWrites(to)];
  return !before || !after || [...after].some((write) => write !== from && !before.has(write));
}
