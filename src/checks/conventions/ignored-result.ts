import type { Node } from '../../languages/program.ts';
import { type Module, calleeOf } from '../../project/index.ts';
import { unitOf } from '../../semantic/bindings.ts';
import { argumentsOf, holderOf, withWrappers } from '../../semantic/expressions.ts';
import { isAsync } from '../../semantic/functions.ts';
import { mentions, same } from '../../semantic/keys.ts';
import { cleanupAround, isDiscarded, isEarlyExit, neighbourOf, statementOf } from '../../semantic/statements.ts';
import { child, find, receiverOf } from '../../syntax/nodes.ts';
import { moduleTool } from '../project/change.ts';
import { isRelease } from '../shared/resources.ts';
import type { Match } from '../tool.ts';
import { isAccessControl, isUsuallyOpen } from './access.ts';
import { calleeName, callsLike, newCalls } from './calls.ts';
import { departureAt, habitAmong } from './habit.ts';

const LEAST = { checked: 4, awaited: 3, kept: 2 };

/** An `if` tests its result, at once or in the next statement, and leaves. */
function isChecked(call: Node): boolean {
  const statement = statementOf(call);
  const holder = holderOf(call);
  const result = (holder?.kind === 'list' ? holder.children.at(-1) : holder) ?? call;
  const decision = statement.kind === 'if' ? statement : neighbourOf(statement, 1);
  return !!decision && isEarlyExit(decision) && mentions(child(decision, 'condition'), result);
}

/** A comment says why, an address or a callback takes the result, or the result depends on a name that is passed. */
function mayGoUnchecked(call: Node): boolean {
  const isExplained = call.program.comments.some(({ endLine }) => endLine <= call.line && call.line - endLine <= 2);
  const given = argumentsOf(call);
  const takesResult = (argument: Node): boolean =>
    (argument.kind === 'unary' && argument.op === '&') || !!find(argument, ({ kind }) => kind === 'function');
  // A page for everybody only notes who is there.
  const isOnOpenPage = isAccessControl(call.name ?? '') && isUsuallyOpen(unitOf(call).name ?? '');
  return isOnOpenPage || isExplained || given[0]?.kind === 'string' || given.some(takesResult);
}

/** Nothing runs after it that an exit would stop. */
function endsFunction(node: Node): boolean {
  const { parent } = node;
  if (!parent || parent.kind === 'function') return !!parent;
  const isLast = parent.kind === 'if' || (parent.kind === 'block' && parent.children.at(-1) === node);
  return isLast && endsFunction(parent);
}

/** `query = query.where(…)`: the call gives a changed copy. */
function replacesOperand(call: Node): boolean {
  return same(holderOf(call), receiverOf(call));
}

function ignored(module: Module, call: Node): Match[] {
  const outer = withWrappers(call);
  if (outer.kind === 'cast' || !isDiscarded(outer) || isRelease(call) || cleanupAround(call)) return [];
  const others = callsLike(call).filter((other) => withWrappers(other).parent?.kind !== 'return');
  const name = calleeName(call);
  const awaited = outer === call && habitAmong(others, ({ parent }) => parent?.kind === 'await', LEAST.awaited);
  // A function of the project's own is known to be asynchronous, and `missing-await` reports it.
  if (awaited && !mayGoUnchecked(call) && isAsync(unitOf(call)) && !calleeOf(module, call))
    return departureAt(module, call, awaited, { call: name, habit: 'are awaited' });
  const checked = habitAmong(others, isChecked, LEAST.checked);
  if (checked && !mayGoUnchecked(call) && !endsFunction(outer))
    return departureAt(module, call, checked, { call: name, habit: 'have their result checked' });
  // What is awaited has had its effect.
  const kept = outer === call ? habitAmong(others, replacesOperand, LEAST.kept) : undefined;
  return departureAt(module, call, kept, { call: name, habit: 'have their result kept' });
}

export const ignoredResult = moduleTool(
  'ignored-result',
  'The result of a call is dropped, while the other calls of that function check or await it.',
  // A template prints what looks like a statement.
  (module) => (module.program.embedded ? [] : newCalls(module).flatMap((call) => ignored(module, call))),
);
