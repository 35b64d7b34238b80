import type { Edit } from '../../compare/edit.ts';
import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf, parameterOf } from '../../semantic/bindings.ts';
import { soleDefinitionAt } from '../../semantic/definitions.ts';
import {
  argumentsOf,
  decidedBy,
  holderOf,
  isCall,
  methodCalledOn,
  testedIn,
  unwrap,
} from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { findAfter } from '../../semantic/paths.ts';
import {
  catchesEverything,
  handlersOf,
  isCaught,
  isDiscarded,
  isEarlyExit,
  leaves,
  statementsOf,
} from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { child, children, find, functionName, receiverOf } from '../../syntax/nodes.ts';
import { capture, isC, judged, quote } from '../match.ts';
import { isErrorVariable } from '../shared/errors.ts';
import { unreadStore } from '../shared/reads.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { changedElsewhere, isAddedElsewhere, isNewlyConditional } from './replacement.ts';

const A_STATUS = /^(e|err\w*|rc?|ret|res|status)$/;

function report(edit: Edit, removed: Node, call: Node, sure: boolean, place?: Node): Match {
  const captures = capture({ call: child(call, 'callee') ?? call, handling: quote(removed, 40) });
  const question = `Can \`${quote(call)}\` fail in a way that nothing here handles any more?`;
  const isRedefined = changedElsewhere(edit, 'removed', call.name ?? '').length > 0;
  return removalOf(
    edit,
    removed,
    { captures, ...judged(sure && !isRedefined && !isNewlyConditional(edit, call), question) },
    place,
  );
}

/** Nothing reads the error that the call gives, or its other result is used first. */
function isErrorIgnored(call: Node): boolean {
  const holder = holderOf(call);
  if (!holder?.parent) return isDiscarded(call);
  const results = holder.kind === 'list' ? holder.children : [holder];
  const [value = holder, error = value] = [results[0], results.at(-1)];
  if (error.name === '_' || unreadStore(error, holder.parent)) return true;
  const first =
    value === error ? undefined : findAfter(holder.parent, (node) => same(node, value) || same(node, error));
  return first?.role === 'object' && same(first, value);
}

/** The call that is given a callback which no longer reads this error parameter. */
function callIgnoring(edit: Edit, error: Node): Node | undefined {
  const parameter = edit.counterpart(parameterOf(error));
  const callback = parameter?.parent;
  return callback?.role === 'argument' && bindingOf(parameter)?.references.length === 0 ? callback.parent : undefined;
}

/** The result of a call, or an error parameter, was tested before leaving, and now is not. */
function removedTest(edit: Edit, check: Node): Match[] {
  const condition = child(check, 'condition');
  const kept = edit.counterpart(condition);
  const tested = testedIn(condition);
  if (!tested || (kept && decidedBy(kept)) || !(isEarlyExit(check) || leaves(child(check, 'then')))) return [];
  const isError = isC(check) ? tested.kind === 'name' && A_STATUS.test(tested.name ?? '') : isErrorVariable(tested);
  // A branch that only moves on in a loop may be taken on success.
  if (!isError && (tested.kind !== 'call' || find(check, ({ kind }) => kind === 'continue' || kind === 'break')))
    return [];
  const origin = unwrap(soleDefinitionAt(tested)?.value ?? tested);
  const call = origin.kind === 'call' ? edit.counterpart(origin) : callIgnoring(edit, tested);
  if (!call || (origin.kind === 'call' && !(isError ? isErrorIgnored : isDiscarded)(call))) return [];
  return [report(edit, check, call, true, isError ? undefined : call)];
}

/** Rust's `?` became a panic or nothing, or a promise lost its `catch`. */
function removedPropagation(edit: Edit, node: Node): Match[] {
  const propagates = node.kind === 'unary' && node.op === '?';
  const call = edit.counterpart(propagates ? node.children[0] : isCall(node, /^catch$/) ? receiverOf(node) : undefined);
  if (!call || !(propagates ? isCall(methodCalledOn(call), /^(unwrap|expect|ok)$/) : isDiscarded(call))) return [];
  return [report(edit, child(node, 'argument') ?? node, call, true, call)];
}

function caughtTypes(node: Node): Node[] {
  if (node.kind === 'with')
    return children(node, 'init').flatMap((init) => (isCall(init, /^suppress$/) ? argumentsOf(init) : []));
  return handlersOf(node).flatMap((handler) =>
    [handler, ...children(handler, 'parameter')].flatMap((holder) => children(holder, 'type')),
  );
}

function typeNames(node: Node): string[] {
  return caughtTypes(node).flatMap((type) => typeText(type).match(/[\w.:\\]+/g) ?? []);
}

/** Java's compiler would have objected, had a checked exception been left uncaught. */
function checksExceptions(node: Node): boolean {
  return node.program.language === 'java';
}

/** The same statements now run under handlers for fewer kinds of error. */
function narrowedHandler(edit: Edit, attempt: Node, successor: Node, call: Node): Match[] {
  const [old, kept] = [typeNames(attempt), typeNames(successor)];
  const lost = old.filter((name) => !kept.includes(name));
  const handlers = handlersOf(successor);
  if (lost.length === 0 || kept.length === 0 || handlers.some(catchesEverything)) return [];
  const sure =
    kept.every((name) => old.includes(name)) &&
    handlers.length === handlersOf(attempt).length &&
    !checksExceptions(call);
  const match = report(edit, caughtTypes(attempt)[0] ?? attempt, call, sure, handlers[0] ?? successor);
  return [{ ...match, captures: { ...match.captures, handling: lost.join(', ') } }];
}

function removedHandler(edit: Edit, attempt: Node, successor: Node | undefined): Match[] {
  const body = child(attempt, 'body');
  const call = edit.counterpart(find(body, (node) => node.kind === 'call' && edit.isKept(node)));
  if (!call) return [];
  if (successor) return narrowedHandler(edit, attempt, successor, call);
  const recovery = handlersOf(attempt).find((handler) => !find(handler, (node) => node.kind === 'throw'));
  if (!recovery || (isCaught(call) && !isCaught(attempt))) return [];
  const isIntact = statementsOf(body).every(edit.isKept) && !edit.added.some(isAttempt);
  // The handling may have moved to a caller, or the change may take such handlers out as a policy.
  const isPartOfMore = ['catch', 'except', 'rescue'].some(
    (word) => isAddedElsewhere(edit, word) || changedElsewhere(edit, 'removed', word).length > 0,
  );
  const hasNewCaller = isAddedElsewhere(edit, functionName(edit.after) ?? '');
  return [report(edit, recovery, call, isIntact && !isPartOfMore && !hasNewCaller && !checksExceptions(call), call)];
}

function isAttempt(node: Node): boolean {
  return node.kind === 'try' ? handlersOf(node).length > 0 : node.kind === 'with' && caughtTypes(node).length > 0;
}

export const droppedErrorHandling = editTool(
  'dropped-error-handling',
  'A call lost the code that dealt with its failure.',
  (edit) => {
    const bodyKey = (node: Node): string => edit.keyOf(child(node, 'body'));
    const attempts = groupBy(edit.added.filter(isAttempt), bodyKey);
    return edit.removed.flatMap((node) => {
      if (isAttempt(node)) return removedHandler(edit, node, attempts.get(bodyKey(node))?.[0]);
      return node.kind === 'if' ? removedTest(edit, node) : removedPropagation(edit, node);
    });
  },
);
