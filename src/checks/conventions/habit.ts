import { countWhile } from '../../core/order.ts';
import type { Node } from '../../languages/program.ts';
import type { Module, Site } from '../../project/index.ts';
import { capture } from '../match.ts';
import { placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';

/** What nearly all the siblings of a piece of code do. */
export interface Habit<Sibling> {
  followers: Sibling[];
  /** The siblings, and the code that departs from them. */
  total: number;
}

/** One sibling in this many may depart from a habit too. */
const EXCEPTION_IN = 8;
const MOST_ON_A_SIDE = 60;

/** Undefined unless at least `least` siblings follow it, and nearly all do. */
export function habitAmong<Sibling>(
  siblings: readonly Sibling[],
  follows: (sibling: Sibling) => boolean,
  least: number,
): Habit<Sibling> | undefined {
  if (siblings.length < least) return undefined;
  const followers = siblings.filter(follows);
  const isHabit = followers.length >= least && siblings.length - followers.length <= siblings.length / EXCEPTION_IN;
  return isHabit ? { followers, total: siblings.length + 1 } : undefined;
}

/** The items around one, among items in source order. The bound keeps the work in step with a file's size. */
export function nearest<Item extends { line: number }>(items: readonly Item[], own: Item): Item[] {
  const at = countWhile(items, ({ line }) => line < own.line);
  return items.slice(Math.max(0, at - MOST_ON_A_SIDE), at + MOST_ON_A_SIDE).filter((item) => item !== own);
}

export function commonest<Item>(items: readonly Item[]): Item | undefined {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function countOf({ followers, total }: Habit<unknown>): string {
  return `${followers.length} of the ${total}`;
}

/** A match whose message can give `$count`, as in "11 of the 12", and `$place`, where the example is. */
export function departure(
  { module, line }: { module: Module; line: number },
  habit: Habit<unknown>,
  example: Site,
  captures: Record<string, string>,
): Match {
  return {
    line,
    certainty: 'likely',
    captures: { ...captures, count: countOf(habit), place: placeAt(example, module) },
    flow: [stepAt(example, module, 'as it is done elsewhere')],
  };
}

/** As `departure`, where the siblings are nodes of the same file. */
export function departureAt(
  module: Module,
  node: Node,
  habit: Habit<Node> | undefined,
  captures: Record<string, Node | string>,
): Match[] {
  const distance = ({ line }: Node): number => Math.abs(line - node.line);
  const [example] = habit?.followers.toSorted((a, b) => distance(a) - distance(b)) ?? [];
  if (!habit || !example) return [];
  return [departure({ module, line: node.line }, habit, { module, node: example }, capture(captures))];
}
