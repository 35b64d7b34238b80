import { groupBy } from '../../core/groups.ts';
import { child, children, contains, enclosing } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { countWhile } from '../../core/order.ts';
import { bare, keyOf } from './expression.ts';
import { memo } from '../../core/memo.ts';
import { nodesOf, scopeOf } from './scope.ts';

/** How many uses of a value are looked at on either side of a place. */
export const NEARBY = 64;
const NONE: Node[] = [];

function groupOf(node: Node): string | undefined {
  return node.kind === 'name' || node.kind === 'member' ? node.name : node.kind;
}

// Keys are worked out for one group at a time, since most are never asked for.
const byGroup = memo((scope: Node) => groupBy(nodesOf(scope), groupOf));
const byKey = memo((group: Node[]) => groupBy(group, keyOf));

/** Every place in the scope where the same expression stands. */
export function occurrencesOf(value: Node, scope = scopeOf(value)): Node[] {
  return byKey(byGroup(scope).get(groupOf(value) ?? '') ?? NONE).get(keyOf(value)) ?? NONE;
}

/** The next few occurrences of a value after a place. */
export function usesAfter(value: Node, place: Node): Node[] {
  const all = occurrencesOf(value, scopeOf(place));
  const from = countWhile(all, (use) => use.start < place.end);
  return all.slice(from, from + NEARBY);
}

/** The last few occurrences of a value before a place. */
export function usesBefore(value: Node, place: Node): Node[] {
  const all = occurrencesOf(value, scopeOf(place));
  const to = countWhile(all, (use) => use.start < place.start);
  return all.slice(Math.max(0, to - NEARBY), to);
}

/** The assignment, increment, loop or `&` by which this occurrence may get a new value. */
export function writerOf(node: Node): Node | undefined {
  const outer = node.parent;
  if (!outer || node.role === 'target') return outer;
  if (outer.kind === 'unary' && /^(\+\+|--|&)$/.test(outer.op ?? '')) return outer;
  return outer.kind === 'list' || outer.kind === 'pair' || outer.kind === 'map' ? writerOf(outer) : undefined;
}

const writersAmong = memo((occurrences: Node[]) => occurrences.flatMap((node) => writerOf(node) ?? []));

/** The last few things above a place that may set a value. */
export function writesBefore(value: Node, place = value): Node[] {
  const all = writersAmong(occurrencesOf(value, scopeOf(place)));
  const to = countWhile(all, (write) => write.start < place.start);
  return all.slice(Math.max(0, to - NEARBY), to).filter((write) => write.end <= place.start || write.kind === 'loop');
}

/** Whether the value, or one that it is reached through, may change after the offset `from` and before `use`. */
export function changesBetween(value: Node, from: number, use: Node): boolean {
  const loop = enclosing(use, 'loop');
  const until = loop && loop.start >= from ? loop.end : use.start;
  const all = writersAmong(occurrencesOf(value, scopeOf(use)));
  const next = Math.max(0, countWhile(all, (write) => write.start < from) - 1);
  return (
    all.slice(next, next + NEARBY).some((write) => write.end > from && write.start < until && !contains(write, use)) ||
    (value.kind !== 'name' && value.children.some((part) => changesBetween(part, from, use)))
  );
}

export function parameterOf(node: Node): Node | undefined {
  for (let outer = enclosing(node, 'function'); outer; outer = enclosing(outer, 'function')) {
    const found = children(outer, 'parameter').find((parameter) => parameter.name === node.name);
    if (found) return node.kind === 'name' ? found : undefined;
  }
  return undefined;
}

/** The latest write to this variable above it. */
export function assignmentOf(node: Node): Node | undefined {
  return writesBefore(node).at(-1);
}

/** What a variable was last given, or else the node itself. */
export function originOf(node: Node): Node {
  const assign = node.kind === 'name' ? assignmentOf(node) : undefined;
  return bare((assign?.kind === 'assign' && assign.op === '=' && child(assign, 'value')) || node);
}

const declarationsAmong = memo((occurrences: Node[]) => writersAmong(occurrences).filter((write) => write.declares));

/** The declaration or the parameter that brings a local variable into being. */
export function declarationOf(node: Node): Node | undefined {
  const all = declarationsAmong(occurrencesOf(node));
  return all[countWhile(all, (write) => write.start <= node.start) - 1] ?? parameterOf(node);
}

export function typeOf(declaration: Node | undefined): string {
  const type = child(declaration, 'type');
  return type?.value ?? type?.name ?? '';
}
