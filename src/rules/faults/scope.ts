import { child, children, contains, enclosing, functionName, walk } from '../../syntax/nodes.ts';
import type { Node } from '../../syntax/program.ts';
import { countWhile } from '../source.ts';
import { type Claim, claimsOf } from './claims.ts';
import { branchExits, exits, statementOf, statementsOf } from './control.ts';
import { argumentsOf, isCall, isLogical, keyOf, same, sidesOf } from './expression.ts';
import { groupBy, memo } from './memo.ts';

const ASSERTS = /^(assert|ASSERT|D?CHECK|Assert|require|check|check(Argument|State)|isTrue|invariant)$/;
const ASSERTS_PRESENT = /^(requireNonNull|(check|require|assert)NotNull|notNull|ThrowIfNull)$/;

/** A claim, and the stretch of text in which it holds. */
export interface Guard extends Claim {
  start: number;
  end: number;
  /** It stops the program instead of handling the case. */
  asserted: boolean;
}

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

const byName = memo((scope: Node) =>
  groupBy(nodesOf(scope), (node) => (node.kind === 'name' || node.kind === 'member' ? node.name : node.kind)),
);

/** Every place in the scope where the same expression stands. */
export function occurrencesOf(scope: Node, node: Node): Node[] {
  const key = keyOf(node);
  const similar = byName(scope).get(node.kind === 'name' || node.kind === 'member' ? (node.name ?? '') : node.kind);
  return (similar && byKey(similar).get(key)) ?? [];
}

const byKey = memo((nodes: Node[]) => groupBy(nodes, keyOf));

/** The assignment, increment, loop or `&` by which this occurrence may get a new value. */
export function writerOf(node: Node): Node | undefined {
  const outer = node.parent;
  if (!outer || node.role === 'target') return outer;
  if (outer.kind === 'unary' && /^(\+\+|--|&)$/.test(outer.op ?? '')) return outer;
  return outer.kind === 'list' || outer.kind === 'pair' || outer.kind === 'map' ? writerOf(outer) : undefined;
}

const writersAmong = memo((occurrences: Node[]) => occurrences.flatMap((node) => writerOf(node) ?? []));

/** What may change this value or a value that it is reached through. */
export function writesTo(scope: Node, node: Node): Node[] {
  const own = writersAmong(occurrencesOf(scope, node));
  const parts = node.kind === 'name' ? [] : node.children.flatMap((inner) => writesTo(scope, inner));
  return parts.length > 0 ? [...own, ...parts] : own;
}

/** Whether the value may change after the offset `from` and before `use`. */
export function changesBetween(value: Node, from: number, use: Node): boolean {
  const loop = enclosing(use, 'loop');
  const until = loop && loop.start >= from ? loop.end : use.start;
  return writesTo(scopeOf(use), value).some(
    (write) => write.end > from && write.start < until && !contains(write, use),
  );
}

export function parameterOf(node: Node): Node | undefined {
  for (let outer = enclosing(node, 'function'); outer; outer = enclosing(outer, 'function')) {
    const found = children(outer, 'parameter').find((parameter) => parameter.name === node.name);
    if (found) return node.kind === 'name' ? found : undefined;
  }
  return undefined;
}

/** The latest assignment to this variable above it. */
export function assignmentOf(node: Node, scope = scopeOf(node)): Node | undefined {
  return writersAmong(occurrencesOf(scope, node)).findLast((write) => write.end <= node.start);
}

/** The declaration or the parameter that brings a local variable into being. */
export function declarationOf(node: Node): Node | undefined {
  const declared = writersAmong(occurrencesOf(scopeOf(node), node)).findLast(
    (write) => write.declares && write.start <= node.start,
  );
  return declared ?? parameterOf(node);
}

export function typeOf(declaration: Node | undefined): string {
  const type = child(declaration, 'type');
  return type?.value ?? type?.name ?? '';
}

type Region = { start: number; end: number };

/** What follows a statement in its block. */
function rest(node: Node): Region {
  let statement = node.kind === 'if' ? node : statementOf(node);
  while (statement.role === 'else' && statement.parent && branchExits(statement.parent, 'then')) {
    statement = statement.parent;
  }
  return { start: node.end, end: statement.role ? node.end : (statement.parent ?? statement).end };
}

export const guardsOf = memo((scope: Node): Map<string, Guard[]> => {
  const guards: Guard[] = [];
  const hold = (claims: Claim[], region: Region | undefined, asserted = false): void => {
    for (const claim of claims.flatMap((each) => withCompanion(each, scope))) {
      if (region) guards.push({ ...claim, start: region.start, end: region.end, asserted });
    }
  };
  const present = (value: Node | undefined, test: Node): Claim[] => [
    { subject: keyOf(value), property: 'present', test },
  ];

  for (const node of nodesOf(scope)) {
    const condition = child(node, 'condition');
    const [left, right] = sidesOf(node);
    if (node.kind === 'if' && condition) {
      for (const [truth, role, other] of BRANCHES) {
        const claims = claimsOf(condition, truth);
        const repaired = statementsOf(child(node, other)).map((inner) => keyOf(child(inner, 'target')));
        hold(claims, child(node, role));
        hold(
          branchExits(node, other) ? claims : claims.filter(({ subject }) => repaired.includes(subject)),
          rest(node),
        );
      }
    } else if (node.kind === 'loop' && condition)
      hold(claimsOf(condition, true), { start: condition.end, end: node.end });
    else if (node.kind === 'case' && condition && node.parent && !child(node.parent, 'value')) {
      hold(claimsOf(condition, true), { start: condition.end, end: node.end });
      hold(claimsOf(condition, false), { start: node.end, end: node.parent.end });
    } else if (node.kind === 'switch')
      hold([{ subject: keyOf(child(node, 'value')), property: 'checked', test: node }], node);
    else if (left && right && isLogical(node)) {
      hold(claimsOf(left, node.op === '&&'), right);
      if (exits(right)) hold(claimsOf(left, node.op === '||'), rest(node));
    } else if (left && right && /^\?[?:]$/.test(node.op ?? '') && exits(right)) hold(present(left, node), rest(node));
    else if (node.kind === 'assign' && givesDefault(node)) hold(present(child(node, 'target'), node), rest(node));
    else if (node.syntax === 'if_clause' && node.children[0]) hold(claimsOf(node.children[0], true), node.parent);
    else if (isCall(node, ASSERTS_PRESENT)) hold(present(argumentsOf(node)[0], node), rest(node), true);
    else if (isCall(node, ASSERTS)) {
      for (const asserted of argumentsOf(node).slice(0, 1)) hold(claimsOf(asserted, true), rest(node), true);
    }
  }
  return groupBy(guards, (guard) => guard.subject);
});

const BRANCHES = [
  [true, 'then', 'else'],
  [false, 'else', 'then'],
] as const;

/** `x ??= d`, `x ||= d` and `x = x || d`. */
function givesDefault(assign: Node): boolean {
  const value = child(assign, 'value');
  if (assign.op === '??=' || assign.op === '||=') return true;
  return /^(\|\||\?[?:])$/.test(value?.op ?? '') && same(child(value, 'left'), child(assign, 'target'));
}

/** After Go's `value, ok := …`, `ok` speaks for `value`. */
function withCompanion(claim: Claim, scope: Node): Claim[] {
  if (claim.property !== 'truthy' || claim.test.kind !== 'name') return [claim];
  const assign = assignmentOf(claim.test, scope);
  const [value, flag] = child(assign, 'target')?.children ?? [];
  const paired = assign?.syntax === 'short_var_declaration' && flag?.name === claim.subject;
  return paired ? [claim, { ...claim, subject: keyOf(value), property: 'held' }] : [claim];
}

/** The guards of a value that hold at a place. */
export function guardsAt(value: Node, place: Node = value): Guard[] {
  const guards = guardsOf(scopeOf(place)).get(keyOf(value)) ?? [];
  return guards.filter((guard) => guard.start <= place.start && place.end <= guard.end);
}

const FARTHEST = 2000;

/** The nodes of a scope that lie wholly between two others, or the first few thousand. */
export function nodesBetween(first: Node, last: Node): Node[] {
  const nodes = nodesInOrder(scopeOf(last));
  const from = countWhile(nodes, (node) => node.start < first.end);
  const to = countWhile(nodes, (node) => node.start < last.start);
  return nodes.slice(from, Math.min(to, from + FARTHEST)).filter((node) => node.end <= last.start);
}

const nodesInOrder = memo((scope: Node) => nodesOf(scope).toSorted((one, other) => one.start - other.start));
