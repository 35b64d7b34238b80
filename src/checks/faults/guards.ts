import { groupBy } from '../../core/groups.ts';
import { child } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { countWhile } from '../../core/order.ts';
import { type Claim, type Property, claimsOf } from './claims.ts';
import { branchExits, exits, statementOf, statementsOf } from './control.ts';
import { isCall, isLogical, keyOf, same, sidesOf } from './expression.ts';
import { memo } from '../../core/memo.ts';
import { nodesOf, scopeOf } from './scope.ts';
import { assignmentOf } from './variables.ts';

const ASSERTS = /^(assert|ASSERT|D?CHECK|Assert|require|check|check(Argument|State)|isTrue|invariant)$/;
const ASSERTS_PRESENT = /^(requireNonNull|(check|require|assert)NotNull|notNull|ThrowIfNull)$/;
const MOST_GUARDS = 32;

interface Region {
  start: number;
  end: number;
}

/** A claim, and the stretch of text in which it holds. */
export interface Guard extends Claim, Region {
  /** It stops the program instead of handling the case. */
  asserted: boolean;
  /** The next guard of the same value whose region holds this one's. */
  outer?: Guard;
}

/** What follows a statement in its block. */
function rest(node: Node): Region {
  let statement = node.kind === 'if' ? node : statementOf(node);
  while (statement.role === 'else' && statement.parent && branchExits(statement.parent, 'then')) {
    statement = statement.parent;
  }
  return { start: node.end, end: statement.role ? node.end : (statement.parent ?? statement).end };
}

/** After Go's `value, ok := …`, `ok` speaks for `value`. */
function withCompanion(claim: Claim): Claim[] {
  if (claim.property !== 'truthy' || claim.test.kind !== 'name') return [claim];
  const assign = assignmentOf(claim.test);
  const [value, flag] = child(assign, 'target')?.children ?? [];
  const paired = assign?.syntax === 'short_var_declaration' && flag?.name === claim.subject;
  return paired ? [claim, { ...claim, subject: keyOf(value), property: 'held' }] : [claim];
}

function holding(claims: Claim[], region: Region | undefined, asserted = false): Guard[] {
  if (!region) return [];
  return claims.flatMap(withCompanion).map((claim) => ({ ...claim, start: region.start, end: region.end, asserted }));
}

function stating(property: Property, value: Node | undefined, test: Node): Claim[] {
  return [{ subject: keyOf(value), property, test }];
}

/** In one branch, and afterwards too if the other branch leaves or gives the value anew. */
function branchGuards(node: Node, condition: Node, truth: boolean): Guard[] {
  const [taken, other] = truth ? (['then', 'else'] as const) : (['else', 'then'] as const);
  const claims = claimsOf(condition, truth);
  const repaired = statementsOf(child(node, other)).map((statement) => keyOf(child(statement, 'target')));
  const lasting = branchExits(node, other) ? claims : claims.filter(({ subject }) => repaired.includes(subject));
  return [...holding(claims, child(node, taken)), ...holding(lasting, rest(node))];
}

function conditionGuards(node: Node, condition: Node): Guard[] {
  if (node.kind === 'if') return [true, false].flatMap((truth) => branchGuards(node, condition, truth));
  // Only a switch with no subject has tests for its cases.
  if (node.kind === 'case' && child(node.parent, 'value')) return [];
  const later = node.kind === 'case' && node.parent ? { start: node.end, end: node.parent.end } : undefined;
  return [
    ...holding(claimsOf(condition, true), { start: condition.end, end: node.end }),
    ...holding(claimsOf(condition, false), later),
  ];
}

/** `x ??= d`, `x ||= d` and `x = x || d`. */
function givesDefault(assign: Node): boolean {
  const value = child(assign, 'value');
  if (assign.op === '??=' || assign.op === '||=') return true;
  return /^(\|\||\?[?:])$/.test(value?.op ?? '') && same(child(value, 'left'), child(assign, 'target'));
}

function guardsFrom(node: Node): Guard[] {
  const condition = child(node, 'condition');
  if (condition) return conditionGuards(node, condition);
  if (node.kind === 'switch') return holding(stating('checked', child(node, 'value'), node), node);
  if (node.kind === 'assign') {
    return givesDefault(node) ? holding(stating('present', child(node, 'target'), node), rest(node)) : [];
  }
  if (node.syntax === 'if_clause')
    return holding(
      node.children.flatMap((test) => claimsOf(test, true)),
      node.parent,
    );

  const [left, right] = sidesOf(node);
  if (left && right && isLogical(node)) {
    const afterwards = exits(right) ? holding(claimsOf(left, node.op === '||'), rest(node)) : [];
    return [...holding(claimsOf(left, node.op === '&&'), right), ...afterwards];
  }
  if (right && /^\?[?:]$/.test(node.op ?? '') && exits(right))
    return holding(stating('present', left, node), rest(node));

  const asserted = child(node, 'argument');
  if (isCall(node, ASSERTS_PRESENT)) return holding(stating('present', asserted, node), rest(node), true);
  return asserted && isCall(node, ASSERTS) ? holding(claimsOf(asserted, true), rest(node), true) : [];
}

const guardsOf = memo((scope: Node): Map<string, Guard[]> => {
  const all = nodesOf(scope)
    .flatMap(guardsFrom)
    .sort((one, other) => one.start - other.start || other.end - one.end);
  const bySubject = groupBy(all, (guard) => guard.subject);
  for (const guards of bySubject.values()) {
    guards.forEach((guard, index) => {
      guard.outer = guards[index - 1];
      while (guard.outer && guard.outer.end < guard.end) guard.outer = guard.outer.outer;
    });
  }
  return bySubject;
});

/** The guards of a value that hold at a place, the nearest first. */
export function guardsAt(value: Node, place: Node = value): Guard[] {
  const guards = guardsOf(scopeOf(place)).get(keyOf(value)) ?? [];
  const found: Guard[] = [];
  let guard = guards[countWhile(guards, ({ start }) => start <= place.start) - 1];
  for (; guard && found.length < MOST_GUARDS; guard = guard.outer) if (place.end <= guard.end) found.push(guard);
  return found;
}

export function isKnown(property: Property, value: Node, place: Node = value): boolean {
  return guardsAt(value, place).some((guard) => guard.property === property);
}
