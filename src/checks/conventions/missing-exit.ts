import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { parameterOf } from '../../semantic/bindings.ts';
import { argumentsOf, rootOf, withWrappers } from '../../semantic/expressions.ts';
import { mentions } from '../../semantic/keys.ts';
import { isJump, isStatement, neighbourOf, statementOf } from '../../semantic/statements.ts';
import { child, enclosing, find } from '../../syntax/nodes.ts';
import { codeOf, matchAt } from '../match.ts';
import { moduleTool } from '../project/change.ts';
import { isRelease } from '../shared/resources.ts';
import type { Match } from '../tool.ts';
import { calleeName, callsLike, newCalls } from './calls.ts';
import { departureAt, habitAmong } from './habit.ts';

const LEAST = 4;
const ERROR_STATUS =
  /\(\s*[45]\d\d\b|\bStatus(BadRequest|Unauthorized|Forbidden|NotFound|InternalServerError|Conflict|Unprocessable\w+)\b/;
const ANSWERS = /^(send|sendStatus|json|end|render|Error|JSON|AbortWith\w+)$/;
const REFUSES = /(notFound|forbidden|unauthori[sz]ed|badRequest|serverError|methodNotAllowed)$/i;
const RESPONSE = /^(res|response|reply|w|rw|c|ctx)$/;

/** The statements that run after the `if` or `catch` of which this statement ends a branch. */
function codeAfterBranch(statement: Node): Node[] {
  const branch = statement.parent?.kind === 'block' ? statement.parent : statement;
  const isLast = branch === statement || branch.children.at(-1) === statement;
  const owner = branch.parent;
  const ends = owner?.kind === 'catch' || (owner?.kind === 'if' && !child(owner, 'else'));
  if (!isLast || !owner || !ends) return [];
  const whole = statementOf(owner.kind === 'catch' ? (owner.parent ?? owner) : owner);
  const next = neighbourOf(whole, 1);
  if (!next || (isJump(next) && next.children.length === 0)) return [];
  return whole.parent?.kind === 'block' ? whole.parent.children.filter(({ start }) => start >= whole.end) : [];
}

/** An exit that gives a result back is no sign that the call ends the work. */
function isFollowedByExit(call: Node): boolean {
  const outer = withWrappers(call);
  const next = isStatement(outer) ? neighbourOf(outer, 1) : undefined;
  const givesResult = (node: Node): boolean => node.kind === 'name' && !/^(err|error|e)$/.test(node.name ?? '');
  return outer.parent?.kind === 'return' || (!!next && isJump(next) && !find(next, givesResult));
}

/** The response on which a call answers with an error status. */
function refusedOn(call: Node): Node | undefined {
  const { name = '' } = call;
  if (!REFUSES.test(name) && !(ANSWERS.test(name) && ERROR_STATUS.test(codeOf(call)))) return undefined;
  return [rootOf(call), ...argumentsOf(call).slice(0, 1)].find(
    (node) => node.kind === 'name' && RESPONSE.test(node.name ?? '') && parameterOf(node),
  );
}

function runsOn(module: Module, call: Node): Match[] {
  const statement = withWrappers(call);
  const later = isStatement(statement) ? codeAfterBranch(statement) : [];
  if (later.length === 0 || isJump(call) || isRelease(call) || child(call, 'argument')?.value === '') return [];
  const inBranches = callsLike(call).filter(
    (other) => enclosing(other, 'if', 'catch', 'function')?.kind !== 'function',
  );
  const habit = habitAmong(inBranches, isFollowedByExit, LEAST);
  const name = calleeName(call);
  const reason = 'calls of it in a branch are followed by an exit';
  const departures = departureAt(module, call, habit, { call: name });
  if (departures.length > 0)
    return departures.map(({ captures, ...match }) => ({
      ...match,
      captures: { ...captures, reason: `${captures.count} ${reason} (${captures.place})` },
    }));
  const response = refusedOn(call);
  const answersAgain = response && later.some((node) => mentions(node, response));
  return answersAgain ? [matchAt(call, { call: name, reason: 'the request has been answered with an error' })] : [];
}

export const missingExit = moduleTool(
  'missing-exit',
  'Code runs on after a call that ends the function everywhere else, or after an error response.',
  (module) => newCalls(module).flatMap((call) => runsOn(module, call)),
);
