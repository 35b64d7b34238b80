import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { isLocal, bindingOf, unitOf } from '../../semantic/bindings.ts';
import { holderOf, methodCalledOn } from '../../semantic/expressions.ts';
import { statementOf } from '../../semantic/statements.ts';
import { nodesOf, routineOf, usesAfter } from '../../semantic/uses.ts';
import { enclosing } from '../../syntax/nodes.ts';
import { moduleTool } from '../project/change.ts';
import { isRelease } from '../shared/resources.ts';
import type { Match } from '../tool.ts';
import { calleeName, callsLike, newCalls } from './calls.ts';
import { commonest, departureAt, habitAmong } from './habit.ts';

const LEAST = 4;

function resultOf(call: Node): Node | undefined {
  const holder = holderOf(call);
  const result = holder?.kind === 'list' ? holder.children[0] : holder;
  return result?.kind === 'name' ? result : undefined;
}

/** The call that a statement consists of, deferred or not. */
function callIn(statement: Node | undefined): Node | undefined {
  const inner = statement?.kind === 'defer' || statement?.kind === 'await' ? statement.children[0] : statement;
  return inner?.kind === 'call' ? inner : undefined;
}

/** The methods that close or commit a call's result. */
function partnersOf(call: Node): string[] {
  const result = resultOf(call);
  return (result ? usesAfter(result, call) : []).flatMap((use) => {
    const called = callIn(statementOf(use));
    const ends = called && called === use.parent?.parent && (isRelease(called) || /^commit/i.test(called.name ?? ''));
    return ends ? (called.name ?? []) : [];
  });
}

/** No other code gets the result, and may make the call. */
function isKept(call: Node): boolean {
  const result = resultOf(call);
  // What one of its methods makes may hold on to it.
  const isOwnUse = (use: Node): boolean =>
    (use.role === 'object' || use.role === 'left') && !(methodCalledOn(use) && enclosing(use, 'return'));
  return !!result && isLocal(bindingOf(result)) && usesAfter(result, call).every(isOwnUse);
}

function alone(module: Module, call: Node): Match[] {
  const like = callsLike(call);
  if (like.length < LEAST || !isKept(call)) return [];
  const others = like.filter((other) => unitOf(other) !== unitOf(call) && resultOf(other));
  const partner = commonest(others.flatMap(partnersOf));
  const habit = partner && habitAmong(others, (other) => partnersOf(other).includes(partner), LEAST);
  if (!habit || new Set(habit.followers.map(unitOf)).size < LEAST - 1) return [];
  if (nodesOf(routineOf(call)).some(({ name }) => name === partner)) return [];
  return departureAt(module, call, habit, { call: calleeName(call), partner });
}

export const missingPartner = moduleTool(
  'missing-partner',
  'A result is not closed or committed, as it is everywhere else.',
  (module) => newCalls(module).flatMap((call) => alone(module, call)),
);
