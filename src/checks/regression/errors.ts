import { groupBy } from '../../core/groups.ts';
import { child, children, excerpt, find, receiverOf, walk } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import {
  branchExits,
  decidedBy,
  handlersOf,
  isCaught,
  isDiscarded,
  isEarlyExit,
  statementsOf,
} from '../faults/control.ts';
import { argumentsOf, holderOf, isCall, keyOf, mentions, methodCalledOn, testedIn } from '../faults/expression.ts';
import { isC, judged } from '../match.ts';
import { originOf, parameterOf, usesAfter, writerOf } from '../faults/variables.ts';
import { type Edit, changedElsewhere, editTool, isAddedElsewhere, isSlight, isSmall, lossOf } from './edit.ts';

const AN_ERROR = /^\$?(err\w*|\w+Err(or)?)$/;
const A_STATUS = /^(e|err\w*|rc?|ret|res|status)$/;
const CATCHES_ALL = /^(Exception|BaseException|Throwable|StandardError|RuntimeException|\.\.\.)$/;

function isRedefined(edit: Edit, call: Node): boolean {
  return changedElsewhere(edit, 'removed', call.name ?? '').length > 0;
}

function report(edit: Edit, lost: Node, call: Node, sure: boolean, place?: Node): Match {
  const captures = {
    call: excerpt(edit.after, child(call, 'callee') ?? call),
    handling: excerpt(edit.before, lost, 40),
  };
  const question = `Can \`${excerpt(edit.after, call)}\` fail in a way that nothing here handles any more?`;
  return lossOf(edit, lost, { captures, ...judged(sure && isSlight(edit), question) }, place);
}

/** Nothing reads the error that the call gives, or its other result is used first. */
function isErrorIgnored(program: Program, call: Node): boolean {
  const holder = holderOf(call);
  if (!holder) return isDiscarded(program, call);
  const results = holder.kind === 'list' ? holder.children : [holder];
  const [value, error = value] = [results[0], results.at(-1)];
  const [next] = error && error.name !== '_' ? usesAfter(error, call) : [];
  const [use] = value && value !== error ? usesAfter(value, call) : [];
  return !next || !!writerOf(next) || (use?.role === 'object' && use.start < next.start);
}

/** The call that is given a callback which no longer reads this error parameter. */
function callIgnoring(edit: Edit, error: Node): Node | undefined {
  const parameter = parameterOf(error);
  const callback = parameter && edit.twins.get(parameter)?.parent;
  return callback?.role === 'argument' && !mentions(callback, keyOf(error)) ? callback.parent : undefined;
}

/** The result of a call, or an error parameter, was tested before leaving, and now is not. */
function removedCheck(edit: Edit, check: Node): Match[] {
  const condition = child(check, 'condition');
  const kept = condition && edit.twins.get(condition);
  const tested = testedIn(condition);
  if (!tested || (kept && decidedBy(kept)) || !(isEarlyExit(check) || branchExits(check, 'then'))) return [];
  const isError = tested.kind === 'name' && (isC(edit.after) ? A_STATUS : AN_ERROR).test(tested.name ?? '');
  if (!isError && tested.kind !== 'call') return [];
  const origin = originOf(tested);
  const call = origin.kind === 'call' ? edit.twins.get(origin) : callIgnoring(edit, tested);
  if (!call || (origin.kind === 'call' && !(isError ? isErrorIgnored : isDiscarded)(edit.after, call))) return [];
  return [report(edit, check, call, !isRedefined(edit, call), isError ? undefined : call)];
}

/** Rust's `?` became a panic or nothing, or a promise lost its `catch`. */
function removedPropagation(edit: Edit, node: Node): Match[] {
  const propagates = node.kind === 'unary' && node.op === '?';
  const inner = propagates ? node.children[0] : isCall(node, /^catch$/) ? receiverOf(node) : undefined;
  const call = inner && edit.twins.get(inner);
  if (!call || !(propagates ? isCall(methodCalledOn(call), /^(unwrap|expect|ok)$/) : isDiscarded(edit.after, call)))
    return [];
  return [report(edit, child(node, 'argument') ?? node, call, true, call)];
}

function caughtTypes(node: Node): Node[] {
  if (node.kind === 'with')
    return children(node, 'init')
      .filter((init) => isCall(init, /^suppress$/))
      .flatMap(argumentsOf);
  return handlersOf(node).flatMap((handler) => [
    ...children(handler, 'type'),
    ...children(child(handler, 'parameter'), 'type'),
  ]);
}

function typeNames(node: Node): string[] {
  const names: string[] = [];
  for (const type of caughtTypes(node)) {
    walk(type, (inner) => inner.kind === 'list' || !names.push(...(inner.name ?? inner.value ?? '').split(/\s*\|\s*/)));
  }
  return names;
}

/** The same statements now run under handlers for fewer kinds of error. */
function narrowedHandler(edit: Edit, attempt: Node, successor: Node, call: Node): Match[] {
  const [old, kept] = [typeNames(attempt), typeNames(successor)];
  const lost = old.filter((name) => !kept.includes(name));
  if (lost.length === 0 || kept.length === 0 || kept.some((name) => CATCHES_ALL.test(name))) return [];
  const sure = kept.every((name) => old.includes(name)) && handlersOf(successor).length === handlersOf(attempt).length;
  const place = handlersOf(successor)[0] ?? successor;
  const match = report(edit, caughtTypes(attempt)[0] ?? attempt, call, sure && !checksExceptions(edit), place);
  return [{ ...match, captures: { ...match.captures, handling: lost.join(', ') } }];
}

/** The compiler would have objected, had a checked exception been left uncaught. */
function checksExceptions(edit: Edit): boolean {
  return edit.after.language === 'java';
}

function removedHandler(edit: Edit, attempt: Node, successor: Node | undefined): Match[] {
  const body = child(attempt, 'body');
  const oldCall = find(body, (node) => node.kind === 'call' && edit.twins.has(node));
  const call = oldCall && edit.twins.get(oldCall);
  if (!call) return [];
  if (successor) return narrowedHandler(edit, attempt, successor, call);
  const recovery = handlersOf(attempt).find((handler) => !find(handler, (node) => node.kind === 'throw'));
  if (!recovery || (isCaught(call) && !isCaught(attempt))) return [];
  const intact = edit.novelty === 0 && statementsOf(body).every((statement) => edit.twins.has(statement));
  const moved = ['catch', 'except', 'rescue'].some((keyword) => isAddedElsewhere(edit, keyword));
  return [report(edit, recovery, call, intact && !moved && isSmall(edit) && !checksExceptions(edit), call)];
}

function isAttempt(node: Node): boolean {
  return node.kind === 'try' ? handlersOf(node).length > 0 : node.kind === 'with' && caughtTypes(node).length > 0;
}

export const droppedErrorHandling = editTool(
  'dropped-error-handling',
  'A call lost the code that dealt with its failure.',
  (edit) => {
    const bodyKey = (node: Node): string => keyOf(child(node, 'body'));
    const attempts = groupBy(edit.fresh.filter(isAttempt), bodyKey);
    return edit.gone.flatMap((node) => {
      if (isAttempt(node)) return removedHandler(edit, node, attempts.get(bodyKey(node))?.[0]);
      return node.kind === 'if' ? removedCheck(edit, node) : removedPropagation(edit, node);
    });
  },
);
